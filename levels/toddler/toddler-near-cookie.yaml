# The toddler's dilemma from row 6, column 8, where the cookie wins (Navarro, 2014).
# German (de) and Spanish (es) are machine-translated.
extend: toddler.yaml
title: {en: Starting Low, de: Start weiter unten, es: Salida desde abajo}
map: |
  I . . . . . . .
  . . . . . . . .
  N N p p p . . .
  . . . . . . . .
  . . . . p . . .
  . . . . . . . S
  . . t t t t . .
  . . . . . . . C
