"""Turns of any size, for the scale benchmark and its test. Each gives a scenario and its orders as text."""


def _province(name, kind, *borders):
    return {"name": name, "kind": kind, "borders": list(borders)}


def _unit(number, side, kind, at):
    return {"name": f"U{number}", "side": side, "kind": kind, "at": at}


def chain(count, ring=False):
    """Each army follows the one ahead, so the fate of the first hangs on all the others."""
    places = count if ring else count + 1
    provinces = [_province(f"P{i}", "land", *([f"P{(i + 1) % places}"] * (i < count))) for i in range(places)]
    units = [_unit(i, "Rojo", "army", f"P{i}") for i in range(count)]
    return {"provinces": provinces, "units": units}, [f"U{i}: A P{(i + 1) % places}" for i in range(count)]


def ring(count):
    return chain(count, ring=True)


def convoy(count):
    """One army, carried by all the other units."""
    names = ["Start", *(f"M{i}" for i in range(1, count)), "End"]
    provinces = [
        _province(name, "sea" if name[0] == "M" else "port", *names[i + 1 : i + 2])
        for i, name in enumerate(names)
    ]
    units = [_unit(i, "Rojo", "fleet" if i else "army", names[i]) for i in range(count)]
    return {"provinces": provinces, "units": units}, ["U0: A End", *(f"U{i}: C U0" for i in range(1, count))]


def front(count):
    """Groups of four: a supported attack, a defender that retreats, and a siege."""
    provinces, units, orders = [], [], []
    for i in range(0, count, 4):
        provinces += [_province(f"P{i + k}", "land", f"P{i}") for k in (1, 2, 3)]
        provinces += [_province(f"P{i}", "land", f"R{i}"), _province(f"R{i}", "land")]
        provinces[-3]["city"] = f"C{i}"
        units += [_unit(i + k, "Rojo" if k else "Azul", "army", f"P{i + k}") for k in range(4)]
        orders += [f"U{i}: H; retirada P{i + 2}, R{i}", f"U{i + 1}: A P{i}"]
        orders += [f"U{i + 2}: S U{i + 1}", f"U{i + 3}: Asediar C{i}"]
    return {"provinces": provinces, "units": units}, orders


def melee(count):
    """All attack one province, and half of them are supported."""
    provinces = [_province("Hub", "land"), *(_province(f"P{i}", "land", "Hub") for i in range(count))]
    units = [_unit(i, f"S{i % 7}", "army", f"P{i}") for i in range(count)]
    orders = [f"U{i}: S U{i - 1}" if i % 3 == 2 else f"U{i}: A Hub" for i in range(count)]
    return {"provinces": provinces, "units": units}, orders


SHAPES = (chain, ring, convoy, front, melee)
