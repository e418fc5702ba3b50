### The live page in Spanish. Model-written.

## The tabs

serve-panels = Paneles
serve-orders = Órdenes
serve-rules = Reglas
serve-game = Partida
serve-undo = Deshacer

## Whose turn it is

serve-to-play = Turno: { $side }
serve-waiting-for = Faltan las órdenes de: { $sides }
serve-thinking = Pensando: { $sides }
serve-bot-plays = El bot { $name } juega con { $side }. El anfitrión puede dar ese bando a una persona, en Partida.
serve-pass-to = Pasar la pantalla a { $side }
serve-show-side = Mostrar lo que ve { $side }
serve-cancel = Cancelar
serve-playing-on = La partida sigue…
serve-game-over = La partida ha terminado
serve-paused = Los bots están en pausa
serve-resume = Continuar
serve-pause-bots = Pausar los bots
serve-absent = El bando de este enlace no juega en la partida actual.
serve-in-the-past = Esta es una posición anterior
serve-to-present = Volver a la partida
serve-play-from-here = Jugar desde aquí

## Orders

serve-type-order = Escribe una orden o busca una
serve-send = Dar
serve-hint-unit = Elige una unidad.
serve-hint-target = Elige un lugar marcado del tablero o una orden de la lista.
serve-hint-list = Elige una orden. Señálala para ver sus probabilidades.
serve-hint-again = Elige una de estas, o el mismo lugar otra vez para dar la primera.
serve-hint-kind = Elige un lugar marcado o una orden de la lista. Para actuar sobre una unidad tuya, elige antes la orden.
serve-hint-column = Elige una columna del tablero o una orden de la lista.
serve-hint-add = Elige un lugar para añadirlo a la lista.
serve-hint-tap = Toca otra vez, o aquí, para jugarla.
serve-due = Órdenes pendientes: { $count } ({ $kinds }). Dadas: { $given }.
serve-add-to = Añadir a la lista de { $name } de { $order }
serve-show-all = Ver todas
serve-more-orders = Y { $count } más. Escribe para buscar una.
serve-no-orders = Ninguna orden de la lista contiene estas palabras.
serve-submit = Enviar las órdenes
serve-submit-count = Enviar las órdenes ({ $count })
serve-withdraw = Cambiar mis órdenes
serve-retract = Retirar { $order }

## Odds

serve-odds-nothing = No ocurre nada que puedas ver.
serve-odds-no-more = Nada más que puedas ver.
serve-odds-merged = Cada línea reúne todos los casos que acaban igual.
serve-odds-rest = Otros resultados
serve-odds-alone = Si los demás bandos no dan órdenes, o las dan al azar si están obligados.
serve-odds-guessed = Estimado con unas pocas suposiciones sobre lo que no ves.
serve-odds-too-many = Hay demasiados resultados posibles para enumerarlos.
serve-odds-failed = No se han podido calcular las probabilidades.
serve-odds-unseen = Depende de lo que no ves.

## Rules and settings

serve-find-rule = Busca una regla o un ajuste
serve-settings = Ajustes
serve-default-is = Por defecto: { $value }
serve-members = { $count } partes más
serve-reloaded = Se han recargado las reglas.
serve-broken = No se ha podido cargar el archivo. Siguen en vigor las últimas reglas válidas.
serve-misfit = Esta partida no encaja con las reglas nuevas y sigue con las anteriores. Una partida nueva las usará.
serve-fault = Ha fallado una regla o un bot. Corrige el fallo, desactiva la regla o deshaz la jugada.
serve-failed-rule = Ha fallado una regla. La página del anfitrión puede indicar dónde.
serve-set-aside = Ninguna regla usa ahora estos campos. Sus valores se conservan hasta que alguna lo haga: { $fields }.
serve-halted = Ha fallado una regla o un bot. La página del anfitrión indica dónde.

## Comparing

serve-compare = Comparar
serve-stop = Detener
serve-against = Estas reglas frente a
serve-against-start = las del arranque
serve-against-plain = las del juego base
serve-games = Partidas
serve-progress = { $played } de { $games } partidas
serve-before = Antes
serve-after = Ahora
serve-change = Cambio (95 %)
serve-wins = Victorias: { $side }
serve-turns = Turnos
serve-outdated = Las reglas o el escenario han cambiado desde la última comparación.
serve-noise = En { $games } partidas, el azar podría explicar el cambio en las victorias.
serve-no-noise = En { $games } partidas, las victorias cambian más de lo que explica el azar.

## The game

serve-seats = Quién juega
serve-person = Una persona
serve-bot = Bot: { $name }
serve-link = Su enlace
serve-link-of = Enlace de { $side }
serve-seen-as = Mostrar lo que ve
serve-seen-own = mi bando
serve-seen-all = el anfitrión, con todos los secretos
serve-new-game = Nueva partida
serve-discard-game = Esto sustituye la partida actual. ¿Continuar?
serve-other-rules = Esa partida se guardó con otras reglas y puede continuar de otra manera.
serve-open-anyway = ¿Abrirla con estas?
serve-discard-steps = Esto descarta todos los pasos posteriores a esta posición. ¿Continuar?
serve-scenario = Escenario
serve-same-scenario = el mismo
serve-seed = Semilla
serve-any-seed = al azar
serve-file = Archivo
serve-save = Guardar
serve-open = Abrir…
serve-language-name = Idioma
serve-keys = Teclas: O escribe una orden, ↑ y ↓ recorren la lista, Esc empieza de nuevo, U deshace y R muestra las reglas.

## What the server may answer

serve-offline = El servidor no responde. Reintentando…
serve-gone = Este enlace ya no sirve. Usa uno de los que mostró el servidor en su último arranque.
serve-moved-on = La partida ha avanzado, así que eso no se ha jugado.
serve-already-submitted = Estas órdenes ya se han enviado. Retíralas para cambiarlas.
serve-not-a-person = Ninguna persona juega con ese bando.
serve-nothing-to-undo = No se puede volver a ese paso.
serve-already-comparing = Ya hay una comparación en marcha.
serve-too-large = Es demasiado grande.
serve-not-a-match = Ese archivo no es una partida guardada.
serve-bad-request = El servidor no ha podido leer la petición.
serve-dismiss = Cerrar
