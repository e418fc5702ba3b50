### Timed effects in Spanish. Model-written.

event-afflicted =
    { CAPITAL(NAME($unit, form: "the")) } queda bajo el efecto { NAME($effect, form: "of") }{ $has-rounds ->
        [yes] {" "}durante { $has-own_turns ->
            [yes] { $rounds ->
                [one] un turno
               *[other] { $rounds } turnos
            }
           *[no] { $rounds ->
                [one] una ronda
               *[other] { $rounds } rondas
            }
        }
       *[no] {""}
    }{ $stacks ->
        [one] .
       *[other] , y ya acumula { $stacks } cargas.
    }
event-effect_ended =
    { $stacks ->
        [0] { $cured ->
            [yes] { CAPITAL(NAME($unit, form: "the")) } se libra { NAME($effect, form: "of") }.
           *[no] { CAPITAL(NAME($unit, form: "to")) } se le pasa el efecto { NAME($effect, form: "of") }.
        }
        [one] { CAPITAL(NAME($unit, form: "to")) } le queda una carga de { NAME($effect) }.
       *[other] { CAPITAL(NAME($unit, form: "to")) } le quedan { $stacks } cargas de { NAME($effect) }.
    }

name-effects = efectos
name-poison = veneno
    .gender = masculine
name-burn = quemadura
    .gender = feminine
