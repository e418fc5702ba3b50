### The campaign in Spanish, in the terms of its original rulebook. Model-written.

## Names

name-garrison = guarnición
name-retreat = retirada
    .gender = feminine
name-papado = Papado
    .gender = masculine
name-city = ciudad
name-cities = ciudades
name-reserves = reservas
name-control = control
name-alliances = alianzas
name-cities-to-win = ciudades para ganar
name-turn-limit = último turno
name-turns-played = turnos jugados
name-name = nombre
name-title = título
name-siege = asedio
name-besieger = asediador
name-province = provincia
name-retreated = se ha retirado
name-destroyed = unidad eliminada
name-captured = ciudad capturada
unseen-besieger = alguien
unseen-occupant = alguien
form-a =
    { $gender ->
        [masculine] un { $name }
        [feminine] una { $name }
       *[none] { $name }
    }

## Events

# The ending of a participle that agrees with the event's unit.
campaign-ending =
    { $has-unit_kind ->
        [yes] { GENDER($unit_kind) ->
            [feminine] a
           *[other] o
        }
       *[no] o
    }
event-convert =
    { provinces-order } { $result ->
        [converted] Será { NAME($kind, form: "a") } desde el próximo turno.
        [dislodged] No se convierte, porque ha sido desalojad{ campaign-ending }.
        [occupied] Sigue siendo una guarnición, porque hay un ejército o una flota en { $origin }.
       *[other] { provinces-fails }
    }
event-recruit =
    { provinces-order } { $result ->
        [raised] Allí aparece { $unit }. { campaign-reserves-left }
        [reinforced] Se refuerza { $unit }. { campaign-reserves-left }
       *[other] { provinces-fails }
    }
campaign-reserves-left =
    { $reserves ->
        [0] No quedan reservas.
        [one] Queda una reserva.
       *[other] Quedan { $reserves } reservas.
    }
event-siege =
    { provinces-order } { $result ->
        [begun] El contador del asedio de { $city } está en { $counter }/2.
        [captured] El contador del asedio de { $city } llega a { $counter }/2: { NAME($side, form: "the") } captura la ciudad.
        [dislodged] El asedio de { $city } fracasa, porque el asediador ha sido desalojado.
       *[other] { provinces-fails }
    }
event-siege_reset =
    El contador del asedio de { $city } vuelve a 0, porque { $why ->
        [recruit] su dueño ha reclutado allí
        [dislodged] han desalojado a { $besieger }
        [abandoned] { $besieger } no lo ha continuado
        [new_besieger] otra unidad ha relevado a { $besieger }
       *[host] ha intervenido el árbitro
    }.
event-garrison_idle =
    { CAPITAL($unit) } no defiende { $at }, y ningún apoyo suyo cuenta: { $has-occupant ->
        [yes] { $occupant } empezó allí el turno, y la deja encerrada
       *[no] { $has-why ->
            [yes] { campaign-no-occupant }
           *[no] alguien la deja encerrada
        }
    }.
# Selecting on the field leaves a sentence in English if it was saved without it.
campaign-no-occupant =
    { $occupant ->
       *[other] en esta partida las guarniciones no defienden
    }
event-retreat = { CAPITAL($unit) } se retira de { $origin } a { $destination }.
event-retreat_barred =
    { CAPITAL($unit) } no puede retirarse a { $province }: { $has-cause ->
        [yes] { $cause ->
            [occupied] { name-a-unit-stands-there }
            [out_of_reach] { name-it-cannot-enter-it }
            [garrison] { name-another-side-s-garrison-is-there }
            [contested] { name-several-units-picked-it }
           *[other] { NAME($why) }
        }
       *[no] { NAME($why) }
    }.
name-a-unit-stands-there = ya hay allí una unidad
name-it-cannot-enter-it = no puede entrar allí
name-another-side-s-garrison-is-there = hay allí una guarnición de otro bando
name-several-units-picked-it = varias unidades han elegido esa provincia
event-retreat_list =
    En caso de desalojo, { $unit } intentará retirarse a { LIST($provinces, type: "commas") }{ COUNT($provinces) ->
        [one] .
       *[other] , en ese orden.
    }
event-destroyed =
    { CAPITAL($unit) } queda eliminad{ campaign-ending } en { $at }: { $has-cause ->
        [yes] { $cause ->
            [no_retreat] { name-it-had-no-retreat }
            [retreats_closed] { name-no-province-on-its-retreat-list-was-open }
            [city_captured] { name-its-city-was-captured }
            [city_given] { name-its-city-was-given-away }
           *[other] { NAME($why) }
        }
       *[no] { NAME($why) }
    }.
# By `why`, since events that 0.1.0 saved have no `cause`.
name-it-had-no-retreat = no tenía retirada
name-no-province-on-its-retreat-list-was-open = ninguna provincia de su lista de retirada estaba libre
name-its-city-was-captured = su ciudad ha sido capturada
name-its-city-was-given-away = su ciudad ha cambiado de dueño
event-control = { CAPITAL(NAME($side, form: "the")) } controla ahora { $province }.
event-pass = { $order }. Este turno no da ninguna orden de bando.
event-unit_added = { CAPITAL($unit) } aparece en { $at }.
event-unit_removed = El árbitro retira a { $unit } de { $at }.
event-reserves_granted = Las reservas { NAME($side, form: "of") } cambian en { $amount }, y quedan en { $reserves }.
event-city_given =
    { $has-side ->
        [yes] { $city } pertenece ahora { NAME($side, form: "to") }.
       *[no] { $city } se queda sin dueño.
    }
event-alliances_set =
    { $alliances ->
        [none] Ahora cualquier bando puede ayudar a cualquier otro.
       *[other] { COUNT($alliances) ->
            [0] Ya no hay alianzas.
           *[other] Las alianzas son ahora: { LIST($alliances, type: "semicolons") }.
        }
    }

## Outcomes

outcome-cities_owned =
    { $cities ->
        [one] Una ciudad
       *[other] { $cities } ciudades
    } en su poder, y para ganar { $goal ->
        [one] hacía falta una
       *[other] hacían falta { $goal }
    }.
outcome-last_turn =
    El turno { $turn } era el último, y { $cities ->
        [0] nadie tiene ciudades
        [one] nadie tiene más de una ciudad
       *[other] nadie tiene más de { $cities } ciudades
    }.

## Orders that cannot be read

campaign-hint =
    { $hint_type ->
        [city] {" "}Esa ciudad está en { LIST($suggestions, type: "or") }.
        [form] {" "}Una orden lleva como mucho un nombre tras el verbo, y la lista de retirada tras «; retirada».
        [bare] {" "}Solo puede seguirle una lista de retirada, tras «; retirada».
        [several] {" "}Escribe cada orden en su propia línea.
       *[other] { hint }
    }
campaign-unit-in = { $first } en { $second }
campaign-candidates =
    { $more ->
        [yes] { LIST(EACH("campaign-unit-in", $candidates, $places), type: "commas") } u otras unidades
       *[no] { LIST(EACH("campaign-unit-in", $candidates, $places), type: "or") }
    }
refusal-unknown_side = No existe el bando { QUOTE($side) }.{ campaign-hint }
refusal-unknown_unit = No existe la unidad { QUOTE($name) }.{ campaign-hint }
refusal-unknown_province = No existe la provincia { QUOTE($name) }.{ campaign-hint }
refusal-unknown_city = No existe la ciudad { QUOTE($name) }.{ campaign-hint }
refusal-unknown_kind = No existe el tipo de unidad { QUOTE($name) }.{ campaign-hint }
refusal-unknown_verb = { QUOTE($text) } no es una orden.{ campaign-hint }
refusal-ambiguous_unit = { QUOTE($name) } puede ser { campaign-candidates }. Añade el bando o la provincia.
refusal-unit_not_there = En { $province } no hay { $name }. Sí está { campaign-candidates }.
refusal-empty_province = No hay ninguna unidad en { $province }. Nombra una que esté en el mapa.
refusal-no_actor = Di para quién es la orden, como en «Ejército 1: Mantener».
refusal-no_colon = Pon dos puntos entre { $name } y su orden, como en «Ejército 1: Mantener».
refusal-not_a_side = { $verb } es una orden para un bando, y { QUOTE($name) } no lo es.{ campaign-hint }
refusal-not_a_unit = { $verb } es una orden para una unidad, y { $name } es un bando. Nombra una unidad.
refusal-cannot_retreat = A { $actor } nunca se le desaloja. Quita la lista de retirada.
refusal-no_city = No hay ninguna ciudad en { $province }.
refusal-unexpected_text = Después de { $verb } sobra { QUOTE($text) }.{ campaign-hint }
refusal-incomplete =
    Después de { $verb } falta { $missing ->
        [province] una provincia
        [city] una ciudad
        [unit] una unidad
       *[kind] un tipo de unidad: Ejército o Flota
    }.
refusal-name_a_unit =
    { $verb } nombra una unidad, o la provincia en la que está, y { $name } es { $has-city_in ->
        [yes] { $is_side ->
            [yes] un bando y una ciudad de { $city_in }
           *[no] una ciudad de { $city_in }
        }
       *[no] un bando
    }.

## Orders that are illegal

refusal-wrong_actor =
    Esa orden es para { $wanted ->
        [side] un bando
       *[unit] una unidad
    }, y { $actor } no lo es.
refusal-immobile = { $unit } es una guarnición, y no puede moverse nunca. Conviértela antes a ejército.
refusal-already_there = { $unit } ya está en { $province }. Dale la orden Mantener.
refusal-wrong_terrain =
    { $unit } no puede entrar en { $province }: { NAME($kind, form: "a") } no puede estar en { $terrain ->
        [sea] una zona marítima
        [land] una provincia sin puerto
       *[other] { NAME($terrain) }
    }.
refusal-not_adjacent =
    { $province } no es adyacente a { $origin }. { $has-provinces ->
        [yes] { $unit } puede avanzar a { LIST($provinces, type: "or") }.
       *[no] { $unit } no puede avanzar a ninguna provincia.
    }
refusal-closed_border =
    { $unit } no puede ir de { $origin } a { $province }: { NAME($kind, form: "a") } no puede cruzar esa frontera.
refusal-no_convoy =
    { $province } no es adyacente a { $origin }, y las flotas que hay en el mar no pueden llevar allí a { $unit }.
refusal-not_allied =
    { $other ->
        [neutral] { $target } no es de ningún bando, así que { $side } no puede ayudarle.
       *[other] { $side } no tiene alianza con { $other }, así que no puede ayudar a { $target }.
    }
refusal-garrison_support = { $unit } es una guarnición. Solo los ejércitos y las flotas pueden apoyar.
refusal-self_support = { $unit } no puede darse su propio apoyo. Dale la orden Mantener.
refusal-out_of_reach =
    { $unit } no puede alcanzar { $province } ni ninguna provincia a la que pueda avanzar { $target }.
refusal-not_at_sea = Solo una flota en el mar puede hacer un convoy, y { $unit } está en { $province }.
refusal-not_an_army = Un convoy solo transporta ejércitos, y { $target } es { NAME($kind, form: "a") }.
refusal-not_coastal = { $target } no puede embarcar: { $province } no es una provincia costera.
refusal-garrison_siege = { $unit } es una guarnición. Solo los ejércitos y las flotas pueden asediar.
refusal-not_at_city = { $city } está en { $province }, y { $unit } está en { $origin }. Avanza antes hasta allí.
refusal-own_city = { $city } ya pertenece { NAME($side, form: "to") }, y nadie asedia su propia ciudad.
refusal-cannot_become =
    { $unit } no puede convertirse a { NAME($new) }. Solo puede convertirse a { NAME($only_kind) }.
refusal-not_in_port = { $unit } solo puede convertirse en una provincia puerto, y { $province } no lo es.
refusal-city_not_owned =
    { $city } no pertenece { NAME($side, form: "to") }, { $has-cities ->
        [yes] que tiene { $cities }.
       *[no] que no tiene ninguna ciudad.
    }
refusal-no_reserves = { CAPITAL(NAME($side, form: "to")) } no le quedan reservas.

## The game master's orders

refusal-host_form = El árbitro lo escribe como en { QUOTE($example) }.
refusal-bad_name =
    { QUOTE($name) } no sirve como nombre. Debe tener de 1 a { $longest } caracteres normales, sin «; retirada».
refusal-name_taken = Ya existe { $unit }. Dale otro nombre a la nueva unidad, o ninguno.
refusal-province_occupied = { $other } ya está en { $province }.
refusal-needs_a_side = Solo una guarnición puede no tener bando.
refusal-not_its_city =
    Una guarnición necesita una ciudad de su bando, o una sin dueño si no tiene bando. En { $province } no la hay.
refusal-too_few_reserves = { CAPITAL(NAME($side, form: "the")) } no puede perder más reservas de las que tiene, que son { $reserves }.
refusal-owned_already = { $city } ya tiene ese dueño.

## Advice

refusal-support_not_taken = El apoyo de { $unit } no contará: { $target } no avanza, no se mantiene ni asedia.
refusal-support_too_far = El apoyo de { $unit } a { $target } no contará: no puede alcanzar { $province }.
refusal-support_for_nobody =
    El apoyo de { $unit } no contará: ninguna unidad a la que pueda ayudar está en { $province } ni va hacia allí.
refusal-support_for_idle_garrison = El apoyo de { $unit } no contará: { $target } no defiende { $province }.
refusal-support_against_own =
    El apoyo de { $unit } es para { $target }: si se queda en { $province }, lo defiende contra { $attacker }.
refusal-convoy_not_taken = { $unit } no transportará nada: { $target } no avanza por mar.
refusal-convoy_not_needed = { $unit } va a { $province } por su cuenta, sin convoy: las provincias son adyacentes.
refusal-retreat_out_of_reach =
    { $unit } no puede retirarse a { $province }, porque no puede entrar allí desde { $origin }.
refusal-no_retreat_list = { $unit } no tiene lista de retirada, así que se perderá si hay un desalojo en { $origin }.
refusal-conversion_blocked =
    { $unit } seguirá siendo una guarnición si { $other } está en { $province } después de los combates.

## Pictures

campaign-turn = Turno { $turn }
campaign-before = Antes del turno 1
campaign-after = Después del turno { $turn }
campaign-cities = Ciudades: { $counts }
