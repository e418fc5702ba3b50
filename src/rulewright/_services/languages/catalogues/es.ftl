### The core in Spanish. Model-written.

## Words for what is out of sight, quotation marks, and the forms of a name

unseen = algo
unseen-unit = alguien
unseen-target = alguien
unseen-cell = algún lugar
unseen-at = algún lugar
unseen-origin = algún lugar
unseen-destination = algún lugar
quoted = «{ $text }»
form-the =
    { $gender ->
        [masculine] el { $name }
        [feminine] la { $name }
        [masculine-plural] los { $name }
        [feminine-plural] las { $name }
       *[none] { $name }
    }
form-to =
    { $gender ->
        [masculine] al { $name }
       *[other] a { form-the }
    }
form-of =
    { $gender ->
        [masculine] del { $name }
       *[other] de { form-the }
    }
name-yes = sí
name-no = no
name-move = movimiento

## Events

event-game_over =
    { COUNT($winners) ->
        [0] Nadie gana.
       *[other] Victoria { NAME($winners, form: "of") }.
    } { $reason }
outcome-scores = Puntuación: { LIST(EACH("score", $sides, $scores), type: "commas") }.
score = { NAME($first) } { $second }
event-order_dropped = Se descarta la orden { QUOTE($order) }. { $message }
event-order_supplied = { NAME($actor) } no tenía orden, así que juega { QUOTE($order) }.

## Refusals

# For the fields of `Names.hint_fields`. It begins with its own space, since it may be empty.
hint =
    { $hint_type ->
        [nearest] {" "}¿Querías decir { LIST(QUOTE($suggestions), type: "or") }?
        [choices]
            {" "}Elige entre { $more ->
                [yes] { LIST($suggestions, type: "commas") }…
               *[no] { $suggestions }.
            }
        [nothing] {" "}No hay nada que elegir.
       *[none] {""}
    }
refusal-unreadable =
    { $has-text ->
        [yes] { QUOTE($text) } no es una orden de este juego.
       *[no] { NAME($problem) }
    }
name-orders-are-for-one-step-so-none-is-read-after =
    Las órdenes son para un solo turno, así que no se lee ninguna después de ---.
refusal-unknown_side = No existe el bando { QUOTE($side) }.{ hint }
refusal-unknown_actor = No existe la unidad { QUOTE($actor) }.{ hint }
refusal-not_yours = { QUOTE($actor) } no es una unidad { NAME($side, form: "of") }.{ hint }
refusal-out_of_turn =
    Ahora no le toca { NAME($actor, form: "to") }: la partida { COUNT($awaited) ->
        [0] no espera a nadie
       *[other] espera { NAME($awaited, form: "to") }
    }{ $more ->
        [yes] , entre otros
       *[no] {""}
    }.
refusal-unknown_order = Estas reglas no tienen la orden { QUOTE($type) }.
refusal-host_only = Solo el árbitro puede dar esa orden.
refusal-not_for_host = La orden { QUOTE($type) } es de los jugadores: dala con step.
refusal-too_many_orders =
    Hay { $count ->
        [one] una orden
       *[other] { $count } órdenes
    } para { NAME($actor, form: "the") }, y el máximo es { $limit }.
refusal-game_over = La partida ha terminado.
refusal-order_too_long = La orden tiene { $length } caracteres, y el máximo es { $limit }.
refusal-order_unread = En este paso solo se leen las primeras { $limit } órdenes de cada bando.
refusal-wrong_form = Escríbela así: { LIST(QUOTE($forms), type: "or") }.
refusal-not_listed =
    Esa orden no vale ahora para { NAME($actor, form: "the") }.{ COUNT($nearest) ->
        [0] {""}
       *[other] {" "}Valdría { LIST(QUOTE($nearest), type: "or") }.
    }
refusal-not_in_phase = La orden { QUOTE(NAME($type)) } no se puede dar en la fase { QUOTE(NAME($phase)) }.
refusal-wrong_actor =
    La orden { QUOTE(NAME($type)) } es para { $kind ->
        [side] un bando
       *[unit] una unidad
    }, y { NAME($actor, form: "the") } no lo es.
refusal-not_an_option = { QUOTE($value) } no vale como { NAME($field) }.{ hint }
refusal-unseen_obstacle = Lo impide algo que estaba fuera de la vista { NAME($side, form: "of") }.
refusal-wrong_answer = La regla { $rule } pregunta: { $question } Responde { LIST(QUOTE($options), type: "or") }.
refusal-question_open = Antes hace falta la respuesta { NAME($side, form: "of") } a una pregunta.
refusal-missing_order = Falta la orden { NAME($actor, form: "of") }.
refusal-no_question = No hay ninguna pregunta que responder.
refusal-stale_step = Estas órdenes son para el paso { $step }, y la partida va por el paso { $current }.
