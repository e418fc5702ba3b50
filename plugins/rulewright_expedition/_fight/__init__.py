"""The fight: encounters, their monsters, and the hero's combat styles and spells."""
