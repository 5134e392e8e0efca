# By language code: what Snowball's stemmers leave open. Spaces part the items of a list.
#
# plurals        Every ending that a noun takes, where they are few. `y>ies` replaces a letter.
# name_endings   The only endings that a name takes, where names do not decline.
# prefixes       Particles joined to a word's start.
# suffixes       Particles and case endings. `joined` of them may stand in a row.
# open_suffixes  Those that any ending may follow, such as a copula.
# sure_suffixes  Those that a word of one syllable is known by. Any other may make it another word.
# vowels         Final letters that give way to an ending.
# fleeting       Vowels that drop out of the last syllable, as in Павел and Павлу.
# changes        What a stem's last letters become before an ending, as in Marta and Marcie.
# alike          Letters that a translation may write for one another.
# free_spacing   A translation may put spaces into a term, or leave them out.
# adjectives     In a translation, a word that goes on with one of these passes: Павлов, pražský.
# slack          In a translation, any ending up to this long passes.
# compounds      A noun may stand inside a longer word.
# capital_nouns  A capital does not make a name.
# articles       They may open a term, and change or go in running text.
# before_nouns   Where all nouns have capitals, the words that stand before those that are not names.
# honorifics     Where there are no capitals, what shows the word before it to be a name.
# after_names    Frequent words that follow a name. Any other shows "Mark my words" to have none.
# months         Those that are names too, and in `before_months` the words that make them dates.
# agreement      False where no other word changes with a noun, so that any term can be swapped.
# sound_articles Those that go by the sound after them, as "a" and "an" do.
# verb_endings   What a verb has in a dictionary, and loses in a sentence. Longer ones come first.
# verb_particles What a verb opens with, and may part from.
# auxiliaries    Words of a term that a sentence may change altogether.
# weak_letters   Where a word inflects inside, the letters that come and go around its root.

en:
  plurals: s es y>ies f>ves fe>ves man>men child>children mouse>mice foot>feet tooth>teeth goose>geese
  agreement: false
  sound_articles: a an
  name_endings: s es
  articles: the a an
  after_names: >-
    is was were has had does did will would can could should and or just who said isn't wasn't
    doesn't didn't can't won't
  months: april may june august march
  before_months: in since until till of last next this early late mid during every
de:
  compounds: true
  capital_nouns: true
  suffixes: s ns n nen
  verb_endings: en n
  verb_particles: herunter zurück hinzu hoch nach auf aus ein mit vor weg ab an um zu
  auxiliaries: sich
  articles: der die das den dem des
  before_nouns: der die das den dem des ein eine* kein* mein* dein* sein seine* ihre* unser* euer eure* im am vom zum zur
nl:
  compounds: true
  name_endings: s
  suffixes: s
  articles: de het
  verb_endings: en
  verb_particles: terug door aan mee toe uit af in op
  auxiliaries: zich
sv: {compounds: true, name_endings: s, suffixes: n t s ns ts}
da: {compounds: true, name_endings: s}
nb: &norwegian {compounds: true, name_endings: s}
nn: *norwegian
"no": *norwegian
fr: {name_endings: s x, articles: le la les l', auxiliaries: se s}
es: {name_endings: s es, articles: el la los las}
pt: {name_endings: s es, articles: o a os as}
ca: {name_endings: s, articles: el la els les l'}
it: {name_endings: "", articles: il lo la i gli le l'}
ro: {vowels: aăe, slack: 4}
el: {articles: ο η το οι τα, changes: ς>, alike: ά>α έ>ε ή>η ί>ι ό>ο ύ>υ ώ>ω}
is: {compounds: true, alike: ö>a, vowels: ai, suffixes: a i u s ar ur um}
hi: {alike: "\u093c> ँ>ं", verb_endings: ना, auxiliaries: करना होना देना}
ru: &russian
  vowels: аяоеьйыи
  fleeting: ео
  suffixes: а я у ю е и ы ой ей ом ем
  adjectives: ов ев ин ск
uk:
  vowels: аяоеьйиі
  changes: г>з к>ц х>с ів>ов ів>ев їв>єв
  fleeting: ео
  suffixes: а я у ю е є и і ї о ою ею єю ом ем єм ів ам ям ах ях ами ями ові еві єві го му ої ій им их
  adjectives: ов ев ів ин ськ
be: *russian
bg: {vowels: аяое, suffixes: а я ът ят та то те и ите ове овете, adjectives: ов ев ин ск}
pl:
  vowels: aeoy
  fleeting: e
  changes: t>c st>śc d>dz r>rz k>c g>dz ch>sz ł>l eł>ł
  suffixes: a ą e ę i o u y ie em iem ów owi owie ami ach
  adjectives: ow sk
cs: &czech
  vowels: aeoy
  fleeting: eo
  changes: k>c k>č g>z g>ž h>z h>ž r>ř ch>š něk>ňk
  suffixes: a e ě i í o u ů y em om ou ov ova ovi ovo ové ovy ům ám ách ech ami in ina ino
  adjectives: ov in sk
sk: *czech
sl: &slovene
  vowels: aeo
  fleeting: ae
  changes: k>c k>č g>z g>ž h>s h>š
  suffixes: a e i o u om em oj ja ju jem ima ama
  adjectives: ov ev jev in sk
hr: *slovene
bs: *slovene
sr:
  vowels: аеоaeo
  fleeting: аa
  changes: к>ц к>ч г>з г>ж х>с х>ш k>c k>č g>z g>ž h>s h>š
  suffixes: а е и о у ом ем има ама a e i o u om em ima ama
  adjectives: ов ев ин ск ov ev in sk
fi: {compounds: true, slack: 6, vowels: aäeio}
et: {compounds: true, slack: 5}
hu: {compounds: true, slack: 6, vowels: ae}
tr: {slack: 6, alike: ı>i, verb_endings: etmek mek mak, auxiliaries: etmek olmak yapmak}
fa:
  slack: 3
  free_spacing: true
  alike: ي>ی ك>ک
  suffixes: ی ها های ان ات
  verb_endings: یدن دن تن
  auxiliaries: کردن شدن دادن زدن
  weak_letters: اویيآءئه
ar:
  prefixes: و ف ب ل ك ال لل وال فال بال كال ولل فلل وبال وب ول
  suffixes: ه ها هم ك كم ي نا ا ات ان ين ون ته تها تهم تك تكم تي تنا تان تين
  vowels: ة
  alike: أ>ا إ>ا آ>ا ى>ي
  weak_letters: اويىأإآءؤئة
  articles: ال
he:
  prefixes: ה ו ב ל מ ש כ וה וב ול ומ שה שב של מה ומה כש כשה וכש שמ שמה
  changes: ך>כ ם>מ ן>נ ף>פ ץ>צ
  suffixes: ים ות י ו ה ך נו כם ם ת תי תו תה תך
  vowels: ה
  articles: ה
  slack: 2
  alike: ך>כ ם>מ ן>נ ף>פ ץ>צ
  weak_letters: אהוי
th: &isolating {agreement: false}
vi: *isolating
id: *isolating
ms: *isolating
km: *isolating
lo: *isolating
my: *isolating
yue: *isolating
zh: {agreement: false, honorifics: 先生 小姐 女士 老师 老師 同学 同學}
ja:
  agreement: false
  honorifics: さん ちゃん くん 君 様 さま 先生 先輩
  verb_endings: する う く ぐ す つ ぬ ぶ む る い だ な
ko:
  honorifics: 씨 님
  joined: 3
  free_spacing: true
  open_suffixes: 이 인 일 입니 였 예요 라고 라니 잖 거든 네 에게 한테 께서
  sure_suffixes: 이 을 를 에 한테 으로
  slack: 4
  verb_endings: 하다 되다 시키다 르다 다
  suffixes: >-
    이 가 은 는 을 를 의 에 에서 에게 에게서 한테 한테서 께 께서 와 과 랑 이랑 하고 도 만 로 으로 부터 까지 보다 처럼 같이 마다
    조차 밖에 뿐 나 이나 야 아 요 예요 이에요 입니다 입니까 이다 다 였다 였어 이었다 이었어 라고 라는 란 라면 인 인데 지 죠 들 님 씨
