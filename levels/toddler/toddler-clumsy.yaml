# The toddler's dilemma when half of her steps go astray (Navarro, 2014).
# German (de) and Spanish (es) are machine-translated.
extend: toddler.yaml
title: {en: The Clumsy Toddler, de: Das tapsige Kleinkind, es: La niña patosa}
movement: {forward: 0.5, diagonal: 0.125, side: 0.125, back: 0}
