### Province games in Spanish. Model-written.

## Names

name-army = ejército
    .gender = masculine
name-fleet = flota
    .gender = feminine
name-land = tierra
name-port = puerto
name-sea = mar
name-convoy = convoy
name-support = apoyo
name-broken = cancelado
unseen-opponent = alguien
unseen-by = alguien
unseen-cut_by = alguien
unseen-broken = alguien
unseen-broken_by = alguien
unseen-aim = algún lugar
unseen-opponent_at = algún lugar
unseen-cut_from = algún lugar
unseen-route = algún lugar
unseen-province = algún lugar

## Parts of sentences

every-event =
    { $has-converted ->
        [yes] { REPLACE($sentence, $converted, EACH("provinces-converted", $converted_to, $converted)) }
       *[no] { $has-titles ->
            [yes] { REPLACE($sentence, $titles, $titles-values) }
           *[no] { $sentence }
        }
    }
provinces-converted = { $first } ex { $second }
provinces-from = { $first } desde { $second }
provinces-order =
    { $has-order ->
        [yes] { $order }.
       *[no] { CAPITAL($unit) }:
    }
# For a result of a house rule's own.
provinces-fails = Fracasa: { NAME($result) }.

## Events

event-hold =
    { provinces-order } { $result ->
        [held] Permanece en { $origin }.
        [dislodged] No logra mantenerse en { $origin }.
       *[other] { provinces-fails }
    }
event-advance =
    { provinces-order } { $result ->
        [moved] Entra en { $destination } sin combate.
        [won] Entra en { $destination }: fuerza { $strength } contra { $against } de { $opponent }.
        [standoff] Se lo impide { $opponent } desde { $opponent_at }: fuerza { $strength } contra { $against }.
        [head_to_head] Choca de frente con { $opponent } y no pasa: fuerza { $strength } contra { $against }.
        [repelled] { CAPITAL($opponent) } repele el ataque: fuerza { $strength } contra una defensa de { $against }.
        [blocked] Le cierra el paso { $opponent }, de su propio bando, que no sale de allí.
        [no_route] No se mueve, porque no hay una ruta continua de flotas hasta { $destination }.
        [convoy_broken]
            No se mueve: el ataque de { $broken_by } a { $broken } cancela el convoy. Habría ido por { $route }.
        [paradox] No se mueve, porque su convoy por { $route } forma parte de una paradoja.
       *[other] { provinces-fails }
    }
event-support =
    { provinces-order } { $result ->
        [given] Suma su fuerza a { $target } en { $aim }.
        [cut] El ataque de { EACH("provinces-from", $cut_by, $cut_from) } cancela el apoyo.
        [not_as_ordered] El apoyo no cuenta, porque { $target } hace otra cosa.
        [out_of_reach] El apoyo no cuenta, porque no puede alcanzar { $aim }.
        [no_defence] El apoyo no cuenta, porque { $target } no defiende { $aim }.
        [no_unit] El apoyo no cuenta, porque en { $aim } no hay ninguna unidad a la que apoyar.
       *[other] { provinces-fails }
    }
event-convoy =
    { provinces-order } { $result ->
        [carried] Transporta a { $target } por { $origin }.
        [spare] Queda a la espera, porque { $target } va por otra ruta.
        [broken] El ataque de { $broken_by } cancela el convoy.
        [convoy_broken] No transporta nada, porque otra flota del convoy sufre un ataque que lo cancela.
        [no_route] No transporta nada, porque no forma parte de una ruta continua para { $target }.
        [not_as_ordered] No transporta nada, porque { $target } no hace ese avance por mar.
        [paradox] No transporta nada, porque el convoy forma parte de una paradoja.
       *[other] { provinces-fails }
    }
event-dislodged = { CAPITAL($by) }, desde { $origin }, desaloja a { $unit } de { $at }.
