# By the source's language: what may stand before a colon at the start of a cue's line.
#
# roles     Words for a speaker who has no name.
# lead_ins  Words that are said or shown, and name no speaker. With this list, any other
#           capitalised word or two before a sentence is taken for a name.

en:
  roles: >-
    man woman boy girl kid child children men women male female voice narrator announcer reporter
    anchor host guest interviewer caller operator dispatcher officer cop guard doctor nurse driver
    waiter waitress soldier teacher student speaker both all crowd audience computer mom dad
  lead_ins: >-
    note notes warning caution danger attention notice reminder remember look listen see wait okay
    ok well anyway again also plus first second third next last finally step rule lesson chapter
    part act scene episode season day week phase stage level round plan option number item point
    tip hint clue question questions answer problem solution result reason cause fact truth proof
    example definition summary conclusion update news breaking alert error status subject topic
    title name age date time location place address destination target goal mission objective
    password code score total price cost verdict diagnosis motto moral spoiler bonus idea theory
    advice correction translation subtitles captions source quote important imagine think consider
    today tonight tomorrow yesterday monday tuesday wednesday thursday friday saturday sunday
    repeat seriously honestly simple easy wanted exhibit confession disclaimer input output ps
de:
  roles: mann frau junge mädchen kind stimme erzähler erzählerin sprecher sprecherin beide alle
es:
  roles: hombre mujer niño niña chico chica voz narrador narradora locutor ambos todos
fr:
  roles: homme femme garçon fille enfant voix narrateur narratrice tous
it:
  roles: uomo donna ragazzo ragazza bambino bambina voce narratore narratrice tutti
pt:
  roles: homem mulher menino menina criança voz narrador narradora locutor ambos todos
ru:
  roles: мужчина женщина мальчик девочка девушка ребёнок голос диктор рассказчик ведущий ведущая
ko:
  roles: 남자 여자 아이 소년 소녀 해설 내레이션 기자 앵커 모두
ja:
  roles: 男 女 男性 女性 子供 ナレーター ナレーション
zh:
  roles: 男 女 男人 女人 男孩 女孩 旁白 记者 主持人 众人
