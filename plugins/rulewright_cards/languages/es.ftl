### Cards in Spanish. Model-written.

name-deck = mazo
    .gender = masculine
name-hand = mano
    .gender = feminine
name-discard = descarte
    .gender = masculine
name-grave = cementerio
    .gender = masculine
name-stack = pila
    .gender = feminine

cards-owner =
    { $has-owner ->
        [yes] {" "}{ NAME($owner, form: "of") }
       *[no] {""}
    }
cards-receiver =
    { $has-receiver ->
        [yes] {" "}{ NAME($receiver, form: "of") }
       *[no] {""}
    }
event-cards_added =
    { COUNT($cards) ->
        [one] Se añade
       *[other] Se añaden
    } { NAME($cards) } { NAME($zone, form: "to") }{ cards-owner }.
event-card_moved =
    { $has-card ->
        [yes] { CAPITAL(NAME($card)) }
       *[no] Una carta
    } pasa { NAME($source, form: "of") }{ cards-owner } { $bottom ->
        [yes] al fondo { NAME($target, form: "of") }
       *[no] { NAME($target, form: "to") }
    }{ cards-receiver }.
event-cards_seen = A la vista en { NAME($zone, form: "the") }{ cards-owner }: { NAME($cards) }.
event-cards_looked_at =
    { CAPITAL(NAME($side, form: "the")) } { $count ->
        [0] no mira ninguna carta
        [one] mira una carta
       *[other] mira { $count } cartas
    } { NAME($zone, form: "of") }{ cards-owner }.
event-cards_shuffled = Se barajan las cartas { NAME($zone, form: "of") }{ cards-owner }.
event-cards_added_unseen =
    { $count ->
        [one] Se añade una carta
       *[other] Se añaden { $count } cartas
    } { NAME($zone, form: "to") }{ cards-owner }.
event-cards_gathered = Todas las cartas se barajan en { NAME($zone, form: "the") }{ cards-owner }.
event-cards_swapped =
    { CAPITAL(NAME($side, form: "the")) } y { NAME($other, form: "the") } se intercambian { NAME($zone, form: "the") }.
event-cards_revealed = Se muestra en { NAME($zone, form: "the") }{ cards-owner }: { NAME($cards) }.
