### The terminal in Spanish. Model-written.

## The position

cli-turn = Turno { $number }
cli-position = Posición: { $heading }
cli-final-position = Posición final: { $heading }
cli-too-large = El tablero no cabe aquí. --svg ARCHIVO lo dibuja.
cli-unseen = fuera de la vista
cli-direction =
    { $direction ->
        [n] norte
        [ne] noreste
        [e] este
        [se] sureste
        [s] sur
        [sw] suroeste
        [w] oeste
        [nw] noroeste
       *[other] { $direction }
    }
cli-borders = linda con { $cells }
cli-unowned = { $things } sin dueño
cli-face-down = { $count } boca abajo
cli-none = nada

## The story

cli-just-now = Lo último
cli-for-one-side = Solo para { $side }
cli-recorded = Paso { $number }, según el registro
cli-seen-by = (visible para { $sides })
cli-seen-by-none = (no lo ve ningún bando)
cli-asked = Hay una pregunta para { $side }.
cli-question = Pregunta para { $side }: { $question }
cli-answered = Pregunta para { $side }: { $question } Respuesta: { $answer }.
cli-answers = Las respuestas de este paso: { $answers }.
cli-not-over = La partida no ha terminado. Turno de: { $sides }.
cli-nobody = nadie
cli-no-winner = Nadie gana. { $reason }
cli-winner = Victoria: { $sides }. { $reason }
cli-scores = Puntuación: { $scores }.
cli-winners = Victoria compartida: { $sides }. { $reason }

## The prompt's commands. The English words work too, and accents may be left out.

cli-word-help = ayuda
cli-word-list = lista órdenes
cli-word-odds = probabilidades probabilidad prob
cli-word-advice = consejos consejo
cli-word-board = tablero
cli-word-done = listo fin
cli-word-clear = borrar
cli-word-undo = deshacer
cli-word-quit = salir
cli-word-all = todo
cli-form-order = ORDEN
cli-form-list = [PALABRAS]
cli-form-odds = [ORDEN]
cli-form-board = [todo]
cli-help-order = Da una orden, en la notación del juego o por su número en la última lista.
cli-help-help = Muestra estos comandos.
cli-help-list = Enumera tus órdenes válidas, o las que contienen esas palabras.
cli-help-odds = Muestra cómo puede salir una orden, o todas las que dependen del azar.
cli-help-advice = Muestra los avisos del juego sobre las órdenes que has dado y las que faltan.
cli-help-board = Muestra otra vez la posición, o con todos sus datos.
cli-help-done = Termina tu turno. Quien no tenga orden sigue la predeterminada.
cli-help-clear = Anula las órdenes que has dado en este turno.
cli-help-undo = Anula tu última orden y todo lo que vino después.
cli-help-quit = Guarda la partida y sale.

## The prompt

cli-type-order = Escribe una orden, como «{ $example }». O: lista, probabilidades, deshacer, ayuda, salir.
cli-type-orders = Escribe tus órdenes y luego «listo». Una es «{ $example }». O: lista, probabilidades, deshacer, ayuda, salir.
cli-type-answer = Escribe una respuesta o su número. O: probabilidades, tablero, deshacer, ayuda, salir.
cli-nothing-after = Escribe /{ $command } sin nada detrás.
cli-no-such-number = Ninguna orden de la lista tiene el número { $number }. Escribe «lista» para verlas.
cli-begin-again = { $refusal } Escribe «borrar» para empezar de nuevo.
cli-orders-missing = Este juego no tiene orden por defecto. Da una para { $actors }.
cli-noted = Anotada: { $order }
cli-changed = Cambiada por: { $order }
cli-note = Aviso: { $note }
cli-no-notes = El juego no tiene avisos sobre tus órdenes.
cli-cleared = No has dado órdenes en este turno.
cli-taken-back = Anulada: { $order }
cli-nothing-to-undo = No tienes ninguna orden que deshacer.
cli-unfinished = Este turno quedó sin terminar. Repite estas órdenes cuando continúes:
cli-to-cell = a { $cell }
cli-facing = mirando { $direction }
cli-at-target = contra { $target }
cli-none-listed = Ninguna orden válida contiene «{ $words }».
cli-more-listed = Y { $count } más. Acota con «lista PALABRAS».

## Odds

cli-more-orders = Hay más órdenes. Pregunta por una con «probabilidades ORDEN».
cli-no-chance = Ahora ninguna de tus órdenes depende de los dados.
cli-depends-on-unseen = Eso depende de lo que no ves.
cli-too-many-ways = Puede salir de demasiadas maneras para enumerarlas. «rulewright simulate» las mide.
cli-nothing-seen = No ocurre nada que puedas ver.
cli-more-ways =
    Y { $count ->
        [one] una manera
       *[other] { $count } maneras
    } más, con un { $chance } en total.
cli-estimated = Estimado con { $count } conjeturas sobre lo que no ves.
cli-no-rival-orders = Se supone que los demás bandos no dan órdenes, o que las dan al azar si están obligados.

## The commands' messages

cli-warning = Aviso: { $message }
cli-interrupted = Interrumpido.
cli-saved = Partida guardada en { $path }.
cli-go-on = Para continuar: { $command }
cli-kept-old = { $path } contenía otra cosa, que ahora está en { $backup }.
cli-wrote = Se ha escrito { $path }.
cli-same-dice = Para jugar otra vez con estos dados, usa --seed { $seed }
cli-endless = La partida no ha terminado tras { $count } pasos. --steps N la deja seguir.
cli-nothing-played = No se ha jugado nada.
cli-correct-line = Corrige la línea, o descártala con --lenient.
cli-correct-lines = Corrige estas líneas, o descártalas con --lenient.
cli-dropped = Descartada: { $mistake }
cli-mistake-unseen = { $source }: la línea { $line }, que es de otro bando, tiene un error.
cli-dropped-unseen = Descartada: { $source }: línea { $line }, que es de otro bando.
cli-empty-sheet = { $source }: no contiene órdenes. Para un turno sin ninguna, escribe una línea con ---.
cli-verified-step = Partida verificada: { $path }. Su único paso se repite tal como se registró{ $also }.
cli-verified = Partida verificada: { $path }. Sus { $count } pasos se repiten tal como se registraron{ $also }.
cli-commitment-holds = , y el compromiso se cumple
cli-same-variants = Las dos variantes son iguales. Cambia la segunda con --add, --without o --set.
cli-game-won = Partida { $number } (semilla { $seed }). Victoria: { $sides }. { $reason }
cli-game-saved = Está guardada en { $path }, para `rulewright replay`.
cli-written = Archivos escritos:
cli-next = A continuación:

## The list of rules

cli-games = Juegos
cli-plugins = Complementos, para añadir a un juego
cli-broken = No se pueden cargar
cli-try-rules = «rulewright rules JUEGO» enumera las reglas de un juego, y «rulewright play JUEGO» lo juega.
cli-settings = Ajustes, para --set
cli-limits = Límites, para --limit
cli-scenarios = Escenarios
cli-bots = Jugadores automáticos, para --bot
cli-default = El valor predeterminado es { $value }.

## The tables of simulate and compare

report-wins = Victorias
report-endings = Finales
report-ranks = Puesto por puntos
report-length = Duración
report-metrics = Métricas
report-events = Sucesos por partida
report-rate = tasa
report-mean = media
report-interval = intervalo del 95%
report-range = { $low } a { $high }
report-first = primera
report-second = segunda
report-change = cambio
report-from-first = frente al primero
report-no-difference = ninguna partida cambia
report-within-noise = dentro del ruido
report-higher = sube
report-lower = baja
report-game = 1 partida
report-games = { $count } partidas
report-in-some = (en { $games })
report-all-bots = todos { $bot }
report-setting = { $ruleset } en { $scenario }, bots: { $bots }
report-unnamed-setting = { $ruleset }, bots: { $bots }
report-with-rule = con { $rule }
report-title = { $games } de { $setting }, semilla { $seed }
report-comparison-title = { $games } por variante con las mismas semillas, desde la semilla { $seed }
report-sweep-title = { $games } por cada valor de { $over }, semilla { $seed }
report-no-common-side = Las dos variantes no tienen ningún bando en común, así que sus victorias no se pueden comparar.
report-did-nothing = Ninguna partida difiere en nada de lo medido: el cambio no tuvo efecto en estas partidas.
report-noise = La diferencia en victorias está dentro del ruido: estas partidas no muestran que cambie quién gana.
report-beyond-noise = La diferencia en victorias supera el ruido: { $changes }.
report-stopped-early = La prueba se detuvo en cuanto quedó claro, lo que tiende a exagerar la diferencia.
report-points = { $points } puntos para { $side }
report-steps = pasos
report-turns = turnos
report-shared = victoria compartida
report-no_winner = nadie gana
