# The optimal player tries again after a poisonous first bite, but gives up if the bad bites go on.
# The de and es texts are machine-translated.
game: mushroom
title: {en: A Second Chance, de: Eine zweite Chance, es: Una segunda oportunidad}
scenery: birch
trials: 45
shuffle_species: true
species:
  - {name: {en: Fox Shelf, de: Fuchsohr, es: Oreja de zorro}, cap: shelf, frequency: 1, healthy: 0.73}
  - {name: {en: Teal Table, de: Türkis-Tisch, es: Mesita turquesa}, cap: flat, frequency: 1, healthy: 0.67}
  - {name: {en: Rosy Coral, de: Rosen-Koralle, es: Coral rosado}, cap: coral, frequency: 1, healthy: 0.13}
advisor: {show: optional, discount: 0.98}
how_to:
  - en: Three new species. Even a good one is sometimes poisonous, and even a bad one is sometimes healthy.
    de: Drei neue Arten. Auch eine gute ist manchmal giftig, und auch eine schlechte ist manchmal gesund.
    es: Tres especies nuevas. Hasta una buena es venenosa a veces, y hasta una mala es sana a veces.
lesson:
  number: 2
  intro:
    en: One bad bite may be bad luck. But how many chances does a mushroom deserve?
    de: Ein schlechter Biss kann Pech sein. Aber wie viele Chancen verdient ein Pilz?
    es: Un mal mordisco puede ser mala suerte. Pero ¿cuántas oportunidades merece una seta?
  takeaway:
    en: A second chance risks one point and may win you many. Give it! But when the bad bites keep coming, believe them and stop.
    de: Eine zweite Chance riskiert einen Punkt und kann viele bringen. Gib sie! Geht es aber immer wieder schief, dann lern daraus und hör auf.
    es: Una segunda oportunidad arriesga un punto y puede darte muchos. ¡Dala! Pero si los malos mordiscos siguen, hazles caso y para.
  people:
    en: In a study, nearly everyone went on trying a common mushroom after it had begun to look bad (Rich & Gureckis, 2014).
    de: In einer Studie probierten fast alle einen häufigen Pilz weiter, obwohl er schon schlecht aussah (Rich & Gureckis, 2014).
    es: En un estudio, casi todos siguieron probando una seta común cuando ya parecía mala (Rich y Gureckis, 2014).
