"""What else players call the provinces."""

OTHER_NAMES = {
    "adr": ["adriatic"],
    "aeg": ["aegean"],
    "bal": ["baltic"],
    "bar": ["barents"],
    "bla": ["black"],
    "bot": ["gob", "both", "bothnia"],
    "eas": ["eastern mediterranean sea", "eastern med", "east med", "emed", "eme", "ems"],
    "eng": ["ech", "channel"],
    "hel": ["helgoland bight", "heligoland bight", "helgoland", "heligoland"],
    "ion": ["ionian"],
    "iri": ["irish", "irs"],
    "lvn": ["livo", "lvo", "lva"],
    "lvp": ["lpl", "livp", "lvpl"],
    "lyo": ["gulf of lyons", "gol"],
    "mao": ["mid atlantic ocean", "mid-atlantic", "mid atlantic", "mid", "mat"],
    "mar": ["marseille"],
    "nao": ["north atlantic", "nat"],
    "nth": ["nts"],
    "nwg": ["norwegian", "nrg", "nws"],
    "nwy": ["nry"],
    "rum": ["romania"],
    "sev": ["sebastopol"],
    "stp": ["saint petersburg", "st pete"],
    "tyr": ["tyrol", "trl", "tyl"],
    "tys": ["tyrrhenian", "tyn", "tyh", "tyrr"],
    "wes": ["western mediterranean sea", "western med", "west med", "wmed", "wme", "wms"],
}
# Short forms that players use for more than one province, and that are therefore never guessed at.
AMBIGUOUS = {"liv": ("lvp", "lvn"), "nor": ("nth", "nwy", "nwg", "nao", "naf"), "norw": ("nwy", "nwg")}
