# By language code. Lists of words are as `words.any_of` takes them.
#
# sounds    What a caption says that something does.
# makers    What else a caption may have: who or what makes the sound, and how.
# personal  Words that only speech has.
# times     Words that date a scene, as a title card does.
# fillers   Noises of hesitation, which a subtitle may leave out.

en:
  sounds: >-
    applau* bang bangs banging bark barks barking beep* blar* bleep* blows blowing boos booing booms
    booming breathes breathing buzz buzzes buzzing buzzer chants chanting chatter* cheer* chime* chiming
    chirp* chok* chuckl* clang* clank* claps clapping clatter* clears click* clink* closes closing cough*
    crackl* crash* creak* cries cry crying echo* exhal* explod* explosion* footstep* gasp* giggl* groan* growl*
    grunt* gunfire gunshot* hiss* honk* hoot* howl* hum hums humming inaudible indistinct* inhal*
    knock* laugh* meow* moan* mumbl* murmur* music mutter* neigh neighs opens panting pants plays
    playing rattl* rev revs revving rings ringing ringtone roar* rumbl* rustl* scoff* scream* screech* shatter*
    shout* shriek* sigh sighs sighing silence singing sings siren* slam slams slamming smash* snarl* sneez* sniff*
    snor* sob sobs sobbing splash* squeak* squeal* static thud* thump* thunder* ticks ticking tolls tolling vibrat*
    wail* weep* whimper* whir* whisper* whistl* yawn* yell yells yelling
    babbl* bleat* burp* cackl* caw caws cawing clamor* clamour* cluck* crowing crunch* ding dings dinging dialing
    drip* exclaim* fades gags gagging gulp* gurgl* hiccup* jingl* noise noises purr* quack* retch* shush*
    sizzl* slurp* speaks speaking sputter* stammer* strains straining stutter* swallows tapping trill*
    vocaliz* vocalis* wheez* whin* whoop* whoosh* winces yelp*
  makers: >-
    he she they all both man men woman women crowd audience people baby child* dog* bird* door*
    phone* bell* doorbell car engine* glass wind clock alarm horn* tire* tyre* throat loud* soft*
    distant heav* deep* nervous* dramatic tense upbeat gentle continues
  personal: i i'm me my we us our you you're your don't not no stop please let's is are was were
    him never didn't can't won't i'll i've it's he's she's had
  times: >-
    later earlier ago after before meanwhile previously present year years month months week weeks day
    days morning night century chapter episode
  fillers: uh uhh uhm um umm er erm hm hmm hmmm mm mmm ah ahh oh ooh ugh argh aah eh ha hah haha heh
de:
  sounds: lach* seufz* schrei schreie* schreit stöhn* weint weinen hust* klopf* klingel* musik applaus schritte schuss schüsse bellt bellen
  makers: er sie alle tür telefon hund laut* leise*
  personal: ich du wir ihr mich dich mir dir nicht bitte
  times: später früher zuvor vorher danach jahr* monat* woche* tag tage
  fillers: äh ähm hm hmm mhm ah oh
fr:
  sounds: rire* rit soupir* cri cris gémi* pleur* touss* sonne* musique applaudi* claque* aboi*
  makers: il elle ils la le porte téléphone chien
  personal: je tu nous vous moi toi pas
  times: tard tôt auparavant après ans année* mois semaine* jour jours
  fillers: euh hum hm ah oh bah
es:
  sounds: risa* ríe* suspir* grit* gime* gemido* llora* llanto tose suena* música aplauso* ladr* portazo
  makers: el la puerta teléfono perro
  personal: yo tú me te no nosotros usted
  times: después antes tarde año* meses semana* día*
  fillers: eh em mm ah oh ay
it:
  sounds: risat* ride sospir* url* grid* piang* toss* squill* musica applaus* sbatte* abbai* sparo spari
  makers: il la che porta telefono cane
  personal: io tu noi voi mi ti non
  times: dopo prima anno anni mesi settiman* giorn*
  fillers: ehm uhm mm ah oh
pt:
  sounds: riso* risada* ri suspir* grit* gemid* chor* tosse toca* música aplauso* latid* tiro tiros
  makers: o a porta telefone cão cachorro
  personal: eu você nós me te não
  times: depois antes tarde ano anos meses semana* dia dias
  fillers: hã hum ahn ah oh
nl:
  sounds: lach* gelach zucht* gil gilt gillen schreeuw* huil* hoest* geklop muziek applaus blaf* schot schoten
  makers: hij zij ze de deur telefoon hond
  personal: ik jij je wij we u niet
  times: later eerder geleden jaar maanden weken dag dagen
  fillers: eh ehm uh hm ah oh
ru:
  sounds: смех смеётся смеется вздох* вздыхает крик* стон* плач* кашел* кашляет стук звон* музыка аплодисменты выстрел*
  personal: я ты мы вы не меня тебя
  times: спустя позже назад ранее через год* лет
  fillers: э эм хм ах ох
zh: {sounds: 笑声 掌声 音乐 叹气 尖叫声 哭声 咳嗽声 敲门声 铃声 枪声 脚步声 笑 笑聲 掌聲 音樂 嘆氣 咳嗽, personal: 我 你, times: 年 月 天后 天後 天前, fillers: 嗯 呃 啊 哦 唉 哈}
ja: {sounds: 笑い声 拍手 音楽 ため息 悲鳴 泣き声 銃声 足音 着信音 笑 笑い の音 る音 く音 の声 鳴き声, personal: 私 僕 俺 あなた, times: 年 月 日後 日前 時間後 翌日 翌朝, fillers: えーと えっと あー えー うーん ん あっ あ えっ}
ko: {sounds: 웃음 웃음소리 박수 음악 한숨 비명 총소리 발소리 소리, times: 년 개월, fillers: 어 음 아 흠}
