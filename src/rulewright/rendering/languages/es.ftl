### Pictures and pages in Spanish. Model-written.

## Pictures

page-turn = Turno { $number }
page-no-winner = Nadie gana. { $reason }
page-winner = Victoria: { $sides }. { $reason }
page-scores = Puntuación: { $scores }.
page-winners = Victoria compartida: { $sides }. { $reason }
page-asked = Pregunta para { $side }.
page-question = Pregunta para { $side }: { $sentence } ({ $options })
page-yes = sí
page-no = no
page-none = nada
page-move = movimiento
page-facing = orientación
page-failed = sin éxito
page-succeeded = con éxito
page-no-owner = sin dueño
page-unseen = fuera de la vista
page-face-down = boca abajo
page-empty = vacío

## The list of events

page-events = Sucesos
page-start = El comienzo.
page-no-events = No se ve que ocurra nada.
page-results = Otros sucesos
page-step = Paso { $number }
page-recorded = Paso { $number }, según el registro
page-lost = Las reglas han cambiado desde que se jugó esta partida y ya no llevan a esta posición. Los sucesos son los registrados. Las unidades atenuadas están donde estaban { $when }.
page-at-the-start = al comienzo
page-after-step = tras el paso { $number }
page-at-the-end = al final

## The page and its controls

page-replay-of = Repetición: { $title }
page-seen-by = { $game }, desde el bando de { $side }
page-seen-by-host = { $game }, con todos los secretos
page-needs-script = Esta página necesita JavaScript.
page-board = Tablero
page-legend = Leyenda
page-playback = Reproducción
page-position = Momento de la partida
page-first = Principio
page-back = Anterior
page-next = Siguiente
page-last = Final
page-play = Ver
page-pause = Pausa
page-speed = Velocidad
page-zoom = Ampliar
page-key-home = Inicio
page-key-end = Fin
page-key-space = Espacio
