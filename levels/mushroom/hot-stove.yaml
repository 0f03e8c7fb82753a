# Avoiding teaches nothing, so a short-sighted player never mends a bad first impression.
# The de and es texts are machine-translated.
game: mushroom
title: {en: The Hot Stove, de: Der heiße Herd, es: La estufa caliente}
scenery: forest
trials: 40
shuffle_species: true
species:
  - {name: {en: Ruby Button, de: Rubinknopf, es: Botón rubí}, cap: button, frequency: 0.3, healthy: 0.75}
  - {name: {en: Moon Ball, de: Mondkugel, es: Bola de luna}, cap: ball, frequency: 0.3, healthy: 0.75}
  - {name: {en: Sunny Star, de: Sonnenstern, es: Estrella de sol}, cap: star, frequency: 0.3, healthy: 0.75}
  - {name: {en: Dusk Cone, de: Abendkegel, es: Cono del ocaso}, cap: cone, frequency: 0.1, healthy: 0.1}
advisor: {show: optional, discount: 0.98}
how_to:
  - en: Eat or avoid each mushroom. Some kinds are mostly healthy, but only a bite will tell you which!
    de: Iss oder meide jeden Pilz. Manche Arten sind meistens gesund, aber nur ein Biss verrät dir, welche!
    es: Come o evita cada seta. Algunas especies suelen ser sanas, ¡pero solo un mordisco te dirá cuáles!
lesson:
  number: 1
  intro:
    en: Hungry? Find out which mushrooms are worth eating!
    de: Hunger? Finde heraus, welche Pilze sich lohnen!
    es: ¿Tienes hambre? ¡Descubre qué setas vale la pena comer!
  takeaway:
    en: A cat that got burnt once stays away from every stove, even a cold one. If you avoid something after one bad try, you never find out that it was just bad luck.
    de: Eine Katze, die sich einmal verbrannt hat, meidet jeden Herd, auch den kalten. Wer nach einem Fehlversuch aufgibt, erfährt nie, dass es nur Pech war.
    es: Un gato que se quemó una vez evita toda estufa, incluso la fría. Si evitas algo tras un mal intento, nunca sabrás que solo fue mala suerte.
