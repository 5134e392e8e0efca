# Where a full stop ends no sentence, beyond what sentencex knows.
#
# abbreviations  words that go on after their stop, in any case. Those of `und` hold in every language.
# ordinals       true where `3.` mostly means "third"
# openers        words that begin a sentence even after an initial or a number: "Schedule A. The"

und: {abbreviations: approx ca cf dr excl incl mr mrs prof st tel vs}
cs: {ordinals: true, abbreviations: č čl kpt např odst písm popř resp sv tj tzv ul vč}
da: {ordinals: true, abbreviations: ekskl evt inkl jf stk}
de:
  ordinals: true
  abbreviations: abzgl bzgl einschl exkl inkl mtl mwst ust zzgl
  openers: Bei Das Dem Den Der Die Dies Diese Ein Eine Er Es Für Ich Im In Sie Wenn Wir
en:
  abbreviations: dept esp resp viz
  openers: All An Any Each He If In It She The These They This We You
es: {abbreviations: aprox}
et: {ordinals: true}
fi: {ordinals: true, abbreviations: esim ks mm ns sis}
fr: {abbreviations: art bd ste}
hr: {ordinals: true, abbreviations: čl npr sv tj tzv ul}
hu: {ordinals: true, abbreviations: ill kb pl ún}
nb: {ordinals: true, abbreviations: ekskl evt inkl jf}
nl: {abbreviations: evt resp zgn}
"no": {ordinals: true, abbreviations: ekskl evt inkl jf}
pl: {ordinals: true, abbreviations: ds im św tj tzn tzw ul}
pt: {abbreviations: aprox av exma exmo sra}
ru: {abbreviations: вкл гл им напр пер просп св см ср ул}
sk: {ordinals: true, abbreviations: napr resp sv tj tzv ul}
sl: {ordinals: true, abbreviations: npr oz sv tj ul}
sv: {abbreviations: exkl inkl jfr resp}
tr: {ordinals: true, abbreviations: av bkz doç sn}
uk: {abbreviations: вул див ім напр св}
