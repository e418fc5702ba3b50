### The skirmish in Spanish, in the terms of its original rulebook. Model-written.

## Names

name-fox = zorro
    .gender = masculine
name-ally = robot aliado
    .gender = masculine
name-bear = oso
    .gender = masculine
name-opossum = zarigüeya
    .gender = feminine
name-moose = alce
    .gender = masculine
name-duck = pato
    .gender = masculine
name-robot = robot
    .gender = masculine
name-animals = animales
    .gender = masculine-plural
name-robots = robots
    .gender = masculine-plural
name-plain = llanura
name-forest = bosque
name-mountain = montaña
name-water = agua
name-backstab = ataque por detrás
name-maul = zarpazo
name-stride = zancada
name-swim = nado
name-climb = escalada
name-quarry = objetivo
name-queue = orden de turno
name-zones = zonas
name-facing = orientación
name-steps = casillas
name-abilities = habilidades
name-dodge = esquiva
name-cooldown = espera
name-shielded = con escudo
name-hp = vidas
name-max-hp = vidas máximas
skirmish-direction =
    { $first ->
        [n] norte
        [ne] noreste
        [e] este
        [se] sureste
        [s] sur
        [sw] suroeste
        [w] oeste
        [nw] noroeste
       *[other] { $first }
    }
skirmish-unit = { CAPITAL(NAME($unit, form: "the")) }
skirmish-facing = { EACH("skirmish-direction", $facing) }

## Events

event-round_began = Empieza la ronda { $round }.
event-waited = { skirmish-unit } espera.
event-moved =
    { skirmish-unit } { $has-path ->
        [yes] { SAME($origin, $destination) ->
            [yes] gira en { $origin }
           *[no] se mueve de { $origin } a { $destination }
        } y queda mirando al { skirmish-facing }.
       *[no] se mueve de { $origin } a { $destination }.
    }
event-defeated =
    { skirmish-unit } queda { GENDER($unit) ->
        [feminine] eliminada
       *[other] eliminado
    } en { $cell }.
event-shielded =
    { skirmish-unit } activa un escudo sobre { SAME($unit, $target) ->
        [yes] { GENDER($unit) ->
            [feminine] sí misma
           *[other] sí mismo
        }
       *[no] { NAME($target, form: "the") }
    }.
event-dodge_forfeited = { skirmish-unit } ataca, y con ello renuncia a esquivar.
event-spawned = { skirmish-unit } aparece en { $cell }, y actúa desde la próxima ronda.
event-healed =
    { skirmish-unit } recupera { $amount ->
        [one] una vida
       *[other] { $amount } vidas
    }, y tiene { $hp }.

## Outcomes

name-the-duck-is-dead = El pato ha sido eliminado.
name-no-robot-is-left = No queda ningún robot.
outcome-duck_survived = El pato ha sobrevivido a la ronda { $round }.

## Refusals

skirmish-directions = { LIST(EACH("skirmish-direction", $directions), type: "or") }
skirmish-steps =
    El camino tiene { $steps ->
        [one] una casilla
       *[other] { $steps } casillas
    }, y { NAME($unit, form: "the") } puede moverse como mucho { $limit }
refusal-unknown_unit =
    { $ambiguous ->
        [yes] { QUOTE($name) } puede ser más de una unidad. Di cuál: { LIST($suggestions, type: "or") }.
       *[no] No existe la unidad { QUOTE($name) }.{ hint }
    }
refusal-unknown_direction = { QUOTE($word) } no es una dirección. Usa { skirmish-directions }.
refusal-unknown_cell = No existe la casilla { QUOTE($name) }.{ hint }
refusal-unknown_action =
    { QUOTE($word) } no es una acción.{ $hint_type ->
        [nearest] { hint }
       *[other] {""}
    } Una orden es un movimiento, una acción o las dos cosas: «{ $actor }: mover n ne; atacar».
refusal-bad_form =
    { $form ->
        [one_action] Una orden tiene un movimiento y después, como mucho, una acción.
        [attack] Un ataque no nombra a su objetivo: va a la casilla que está al frente.
        [shield] Un escudo nombra la unidad a la que protege.
        [spawn] Para añadir una unidad hacen falta un nombre, un tipo y una casilla.
        [heal] Para curar hacen falta una unidad y un número desde 1.
       *[other] { $problem }
    } Escríbelo así: { QUOTE($example) }.
refusal-cell_taken =
    { CAPITAL(NAME($occupant, form: "the")) } está en { $cell }, así que { NAME($unit, form: "the") } no puede terminar ahí.
refusal-unreachable = { skirmish-unit } no llega a { $cell } en un solo movimiento.
refusal-cannot_face =
    { skirmish-unit } no puede terminar en { $cell } mirando al { skirmish-facing }, sino solo al { skirmish-directions }.
refusal-off_board =
    El paso { $step } sale del tablero: no hay casilla al { EACH("skirmish-direction", $direction) } de { $cell }.
refusal-occupied = El paso { $step } entra en { $cell }, donde está { NAME($occupant, form: "the") }. Da un rodeo.
refusal-too_far = { skirmish-steps }.
refusal-slowed = { skirmish-steps } si pisa { NAME($terrain) }.
refusal-no_enemy_adjacent =
    No hay ningún enemigo adyacente a { $cell }, así que { NAME($unit, form: "the") } no tiene a quién atacar.
refusal-enemy_not_ahead =
    { skirmish-unit } quedaría en { $cell } mirando al { skirmish-facing }, y { NAME($enemy, form: "the") } está al {
        EACH("skirmish-direction", $direction)
    }. Termina el movimiento con un paso hacia el enemigo.
refusal-cooldown = { skirmish-unit } debe esperar: no puede atacar ni activar el escudo hasta la ronda { $round }.
refusal-no_shield = { skirmish-unit } no tiene escudo que activar.
refusal-not_an_ally =
    { CAPITAL(NAME($target, form: "the")) } no es del bando { NAME($unit, form: "of") }, y no puede recibir su escudo.
refusal-out_of_reach =
    { CAPITAL(NAME($target, form: "the")) } no está junto a { $cell }. Acerca antes { NAME($unit, form: "to") }.
refusal-already_shielded = { CAPITAL(NAME($target, form: "the")) } ya tiene un escudo.
refusal-cannot_spawn =
    { $cause ->
        [unknown_kind] No existe el tipo { QUOTE($kind) }.{ hint }
        [second_quarry] No puede haber más de una unidad del tipo { NAME($kind) }.
        [unknown_cell] No existe la casilla { QUOTE($cell) }.{ hint }
        [occupied] { CAPITAL(NAME($occupant, form: "the")) } ya está en { $cell }.
        [id_taken] Ya hay una unidad que se llama { QUOTE($unit) }.
        [bad_id] { QUOTE($unit) } no sirve como nombre. Usa hasta 200 caracteres, sin espacios, «:», «;» ni «#».
       *[other] { $problem }
    }

## Pictures

skirmish-round = Ronda { $round }
skirmish-round-of = Ronda { $round } · { NAME($unit) }
skirmish-round-to-act = Ronda { $round } · le toca { NAME($unit, form: "to") }
skirmish-dodge-badge = E
name-lives = vidas
name-lives-lost = vidas perdidas
name-shield = escudo
name-dodge-left = puede esquivar
name-to-act = le toca
name-defeated = unidad eliminada
