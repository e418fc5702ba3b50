### Mistakes on order sheets in Spanish. Model-written.

sheet-line = { $source }: línea { $line }: { QUOTE($text) }: { $message }
sheet-too-many = Hay más errores que estos { $count }. ¿Es este el archivo correcto?
sheet-unknown-side = No existe el bando { QUOTE($name) }.{ hint }
sheet-other-side = Esta es la hoja { NAME($sender, form: "of") }, que no puede dar órdenes por { NAME($side, form: "the") }.
sheet-one-left-out = La orden que hay debajo queda fuera.
sheet-left-out = Las { $count } órdenes que hay debajo quedan fuera.
sheet-underline =
    Esto puede subrayar el encabezado o terminar el turno. {
        ""
    }Quítalo si subraya, o pon después un encabezado si el turno termina.
sheet-no-end =
    Solo una línea con exactamente --- termina un turno. Escribe eso si el turno termina aquí, o quita la línea.
sheet-long-line =
    La línea pasa del límite «order_length», de { $limit } caracteres. Escribe cada orden en su propia línea corta.
sheet-later-turn =
    Esto viene después de un ---, y solo se acepta un turno, así que el resto de la hoja queda fuera. {
        ""
    }Envíalo en su turno, o quita el --- si es para este.
sheet-other-ended =
    Las órdenes de { $other } terminan antes, así que el resto de esta hoja no se juega. {
        ""
    }Envíalo de nuevo cuando llegue su turno.
sheet-no-room =
    El límite «orders» deja sitio para { $count ->
        [one] una orden
       *[other] { $count } órdenes
    }. Desde aquí quedan fuera.
sheet-remove-one = Quita esta orden.
sheet-remove-rest =
    Quita esta orden y { $count ->
        [one] la siguiente
       *[other] las { $count } siguientes
    }.
