# The languages whose spelling is checked. docs/figures.md says how well.
#
# typos        false where the word list would doubt too many correct lines
# repeats      words that rightly stand twice in a row
# after_comma  words that do so at the start of a clause: "die Frau, die die Tür öffnet"
# capitals     true where ordinary nouns have a capital letter, so that it does not mark a name

ca: {}
cs: {repeats: se si to}
de: {repeats: sie ihr, after_comma: der die das den dem, capitals: true}
en: {repeats: had that is do her very so no bye}
es: {repeats: muy no sí}
fr: {repeats: nous vous faire très}
it: {repeats: piano pian via man così quasi appena molto passo}
nb: {repeats: det de den for om så til med på}
nl: {repeats: dat die je het zijn ze in op voor aan}
pl: {typos: false, repeats: to}
pt: {repeats: se como muito}
ru: {}
sv: {repeats: det de den för om så var till med på}
uk: {typos: false}
