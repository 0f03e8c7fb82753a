# The toddler's dilemma from row 3, column 8, where the ice cream wins (Navarro, 2014).
# German (de) and Spanish (es) are machine-translated.
extend: toddler.yaml
title: {en: Starting High, de: Start weiter oben, es: Salida desde arriba}
map: |
  I . . . . . . .
  . . . . . . . .
  N N p p p . . S
  . . . . . . . .
  . . . . p . . .
  . . . . . . . .
  . . t t t t . .
  . . . . . . . C
