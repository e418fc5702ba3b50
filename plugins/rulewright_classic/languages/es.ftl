### Classic has no Spanish. The sentences of `provinces` name units by ids that its players never see,
### so these messages, which have no text, leave them in English.

event-hold =
    .untranslated = yes
event-advance =
    .untranslated = yes
event-support =
    .untranslated = yes
event-convoy =
    .untranslated = yes
event-dislodged =
    .untranslated = yes
