### The damage pipeline in Spanish. Model-written.

event-hit =
    { $outcome ->
        [hit] { hit-landed }
        [missed] { CAPITAL(hit-attacker) } falla el golpe contra { hit-target }.
       *[other] { hit-stopped }
    }{ $has-details-roll ->
        [yes] {" "}En el dado sale un { $details-roll }.
       *[no] {""}
    }{ $has-dry ->
        [yes] {" "}Sin maná, el golpe es más flojo.
       *[no] {""}
    }{ $has-mana_cost ->
        [yes] {" "}El golpe cuesta { $mana_cost } de maná, y { $mana_left ->
            [one] queda 1
           *[other] quedan { $mana_left }
        }.
       *[no] {""}
    }
hit-landed =
    { $source ->
        [attack] { CAPITAL(hit-attacker) } { $has-details-critical ->
            [yes] da un golpe crítico
           *[no] golpea
        } { hit-to-target } y hace { $amount } de daño
       *[other] { CAPITAL(hit-target) } pierde { $amount } de vida por { hit-cause }
    }{ hit-remarks }{ $hp ->
        [none] .
        [one] ; le queda 1 de vida.
       *[other] ; le quedan { $hp } de vida.
    }
hit-stopped =
    { $outcome ->
        [dodged] { CAPITAL(hit-target) } esquiva { hit-blow }.
        [evaded] { CAPITAL(hit-target) } evade { hit-blow }.
        [blocked] { CAPITAL(hit-target) } bloquea { hit-blow }.
        [parried] { CAPITAL(hit-target) } detiene { hit-blow }.
        [absorbed] El escudo { hit-of-target } absorbe { hit-blow }.
       *[other] { CAPITAL(hit-blow) } no daña { hit-to-target }: { NAME($outcome) }.
    }
hit-blow =
    { $source ->
        [attack] el ataque { hit-of-attacker }
        [spell] el hechizo { hit-of-attacker }
       *[other] { NAME($source, form: "the") }
    }
hit-cause =
    { $has-details-name ->
        [yes] { NAME($details-name) }
       *[no] { NAME($source, form: "the") }
    }
hit-remarks =
    { $has-tags ->
        [yes] {" "}({ NAME($tags) })
       *[no] {""}
    }{ $has-details-absorbed ->
        [yes] {" "}(el escudo absorbe { $details-absorbed } más)
       *[no] {""}
    }

## A unit that has a name of its own goes by it

hit-attacker =
    { $has-attacker_name ->
        [yes] { $attacker_name }
       *[no] { NAME($attacker, form: "the") }
    }
hit-of-attacker =
    { $has-attacker_name ->
        [yes] de { $attacker_name }
       *[no] { NAME($attacker, form: "of") }
    }
hit-target =
    { $has-target_name ->
        [yes] { $target_name }
       *[no] { NAME($target, form: "the") }
    }
hit-to-target =
    { $has-target_name ->
        [yes] a { $target_name }
       *[no] { NAME($target, form: "to") }
    }
hit-of-target =
    { $has-target_name ->
        [yes] de { $target_name }
       *[no] { NAME($target, form: "of") }
    }
unseen-attacker = alguien

## Outcomes, sources and fields

name-missed = fallado
name-dodged = esquivado
name-evaded = evadido
name-blocked = bloqueado
name-parried = detenido
name-absorbed = absorbido
name-critical = crítico
name-attack = ataque
    .gender = masculine
name-spell = hechizo
    .gender = masculine
name-physical = físico
name-magic = mágico
name-hp = vida
name-max-hp = vida máxima
name-armour = armadura
name-absorb = escudo
name-block = bloqueo
name-evasion = evasión
name-crit-chance = chance de crítico
name-physical-resistance = resistencia física
name-magic-resistance = resistencia mágica
