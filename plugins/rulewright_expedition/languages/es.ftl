### The expedition in Spanish, in the terms of its original rulebook. Model-written.

## Events

expedition-hero =
    { $has-hero_name ->
        [yes] { $hero_name }
       *[no] El héroe
    }
expedition-takings =
    { $kills ->
        [0] ningún bicho abatido
        [one] un bicho abatido
       *[other] { $kills } bichos abatidos
    }, { $gold } de oro y { $xp } de experiencia
expedition-turns =
    { $turns ->
        [one] un turno
       *[other] { $turns } turnos
    }
expedition-reward =
    { $completed ->
        [yes] Eso incluye lo prometido por llegar al final: { $reward_gold } de oro y { $reward_xp } de experiencia.
       *[no] Pierde lo prometido, { $reward_gold } de oro y { $reward_xp } de experiencia, que era por llegar al final.
    }
unseen-monster = un bicho
event-encounter_began =
    Cruce { $number }: { NAME($monster) }, con { $monster_hp } de vida y { $damage } de daño. {
        expedition-hero
    } tiene { $hp } de vida y { $mana } de maná.
event-mana_regained = { expedition-hero } recupera { $amount } de maná, y tiene { $mana }.
event-spell_cast = { expedition-hero } lanza { NAME($spell) }, y se queda con { $mana } de maná.
event-healed = { expedition-hero } recupera { $amount } de vida, y tiene { $hp }.
event-shield_raised = { expedition-hero } tiene un escudo de { $absorb }.
event-rested = { expedition-hero } descansa, y tiene { $hp } de vida y { $mana } de maná.
event-killed = { CAPITAL(NAME($monster, form: "the")) } muere, y deja { $gold } de oro y { $xp } de experiencia.
event-fell = { expedition-hero } cae ante { NAME($monster, form: "the") }.
event-gave_up = { expedition-hero } abandona tras { expedition-turns } contra { NAME($monster, form: "the") }.
event-returned =
    { expedition-hero } vuelve tras { expedition-turns }: { expedition-takings }.{ $has-reward_gold ->
        [yes] {" "}{ expedition-reward }
       *[no] { $has-reward_xp ->
            [yes] {" "}{ expedition-reward }
           *[no] {""}
        }
    }

## Outcomes and refusals

expedition-outing =
    { SAME($outing, "the outing") ->
        [yes] la salida
       *[no] la salida { QUOTE(NAME($outing)) }
    }
outcome-completed = { expedition-hero } completa { expedition-outing }: { expedition-takings }.
outcome-fell = { expedition-hero } cae en { expedition-outing }: { expedition-takings }.
outcome-gave_up = { expedition-hero } abandona { expedition-outing }: { expedition-takings }.
refusal-unreadable =
    { $has-text ->
        [yes] { QUOTE($text) } no es una orden. Para terminar la salida, escribe «terminar».
       *[no] { NAME($problem) }
    }

## Pictures

expedition-departure = La salida
expedition-return = La vuelta
expedition-about = { CAPITAL(NAME($outing)) }, nivel { $level }
expedition-about-dungeon = { expedition-about }, mazmorra
expedition-encounter = Cruce { $number }
expedition-encounter-of = Cruce { $number } de { $total }
expedition-turn = turno { $turn }
expedition-rest = descanso

## The hero's sheet

name-hero = héroe
    .gender = masculine
name-monsters = bichos
    .gender = masculine-plural
name-away = de salida
name-returned = de vuelta
name-life = vida
name-mana = maná
name-max-mana = maná máximo
name-mana-regen = regeneración de maná
name-shield = escudo
name-style = estilo
name-melee = cuerpo a cuerpo
name-ranged = a distancia
name-spells = hechizos
name-physical-damage = daño físico
name-magic-damage = daño mágico
name-attack-speed = velocidad de ataque
name-move-speed = velocidad de movimiento
name-cooldown-reduction = enfriamiento
name-strength = fuerza
name-agility = agilidad
name-intelligence = inteligencia
name-family-bonus = bono por familia
name-damage = daño
name-gold = oro
name-xp = experiencia
name-outing = salida
name-encounters = cruces
name-design-minutes = minutos de diseño
name-duration-minutes = minutos de duración
name-level = nivel
name-dungeon = mazmorra
name-reward = recompensa
name-data = datos
name-completed = completada
name-kills = bichos abatidos
name-kills-by-family = abatidos por familia
name-turns = turnos
name-encounters-fought = cruces peleados
name-hero-name = nombre del héroe
name-commitment = compromiso
name-mage = mago
name-warrior = guerrero
name-ranger = explorador
name-result = resultado
name-a-spell = un hechizo
name-the-outing = la salida

## Families and monsters

name-beast = bestia
name-vermin = alimaña
name-undead = no muerto
name-spirit = espíritu
name-wolf = lobo
    .gender = masculine
name-boar = jabalí
    .gender = masculine
name-cave-bear = oso de las cavernas
    .gender = masculine
name-giant-rat = rata gigante
    .gender = feminine
name-spider = araña
    .gender = feminine
name-iron-beetle = escarabajo de hierro
    .gender = masculine
name-skeleton = esqueleto
    .gender = masculine
name-ghoul = necrófago
    .gender = masculine
name-barrow-knight = caballero del túmulo
    .gender = masculine
name-wisp = fuego fatuo
    .gender = masculine
name-shade = sombra
    .gender = feminine
name-banshee = plañidera
    .gender = feminine

## Spells

name-spark = chispa
name-fireball = bola de fuego
name-meteor = meteoro
name-mend = curación
name-renewal = renovación
name-barrier = barrera
name-bolt = rayo

## Outings

name-old-road = camino viejo
name-bear-hunt = caza del oso
name-sewers = cloacas
name-haunted-marsh = pantano embrujado
name-barrow = túmulo
name-howling-caves = cuevas aullantes
name-crypt = cripta

## Weapons and gear

name-iron-sword = espada de hierro
name-steel-sword = espada de acero
name-war-hammer = martillo de guerra
name-short-bow = arco corto
name-longbow = arco largo
name-horn-bow = arco de cuerno
name-hazel-wand = varita de avellano
name-runed-staff = bastón rúnico
name-storm-staff = bastón de tormenta
name-ash-staff = bastón de fresno
name-robe = túnica
name-padded-coat = jubón acolchado
name-lucky-charm = amuleto de la suerte
name-plate-armour = armadura de placas
name-kite-shield = escudo de lágrima
name-leather-jerkin = jubón de cuero
name-swift-boots = botas veloces
name-warded-robe = túnica protectora
name-sapphire-ring = anillo de zafiro
name-dragon-scale = escama de dragón
name-giant-s-belt = cinturón de gigante
