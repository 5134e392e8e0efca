# By language code. `any` holds for every language. Lists of words are as `words.any_of` takes them.
# The words for the numbers themselves come from Unicode's CLDR.
#
# decimal_point  A comma never parts the decimals, so 1,500 has one meaning.
# decimal_slash  A slash may part the decimals, as well as a fraction or a date.
# scales         The words that multiply a number, by their power of ten.
# also_units     Those of them that may be something else: 5m is five metres too.
# minus          Words that make a number negative, or show a fall.
# words          Other words that stand for a number.

any:
  minus: >-
    minus* negativ* below loss down fell moins négati* menos meno bajo_cero sous_zéro unter_null минус*
    мороз* eksi 零下 负 負 降 跌 亏 虧 减 減 マイナス 氷点下 영하 마이너스 سالب ناقص تحت_الصفر ติดลบ शून्य_से
  scales: {1: 十, 2: 百, 3: k 千, 4: 万 萬, 6: m mn, 8: 亿 億, 9: b bn, 12: t tn 兆}
  also_units: k m mn b t 兆
en:
  decimal_point: true
  scales: {2: hundred, 3: thousand grand, 5: lakh*, 6: million*, 7: crore*, 9: billion*, 12: trillion*}
  words: {0: "no", 1: once a an single, 2: twice both couple pair double* fortnight*, 3: triple*,
          10: decade*, 12: dozen* noon midnight, 15: quarter, 25: quarter, 30: half, 45: quarter,
          50: half, 100: century hundred*}
zh:
  decimal_point: true
  scales: {4: w}
  also_units: w
  words: {2: 双 雙, 12: 打 正午 中午 午夜, 15: 刻, 30: 半, 45: 刻, 50: 半, 100: 百}
ja:
  decimal_point: true
  words: {12: 正午 ダース, 30: 半, 50: 半}
ko:
  decimal_point: true
  scales: {1: 십, 2: 백, 3: 천, 4: 만, 8: 억, 12: 조}
  also_units: 조
  words: {12: 정오 자정, 30: 반, 50: 절반}
de:
  scales: {3: tausend tsd, 6: million* mio mill, 9: milliarde* mrd, 12: billion* bio}
  words: {2: beide* doppel*, 12: dutzend*, 15: viertel*, 30: halb*, 45: viertel* dreiviertel*, 50: hälfte}
fr:
  scales: {3: mille, 6: million*, 9: milliard* md mds, 12: billion*}
  words: {2: second*, 12: midi minuit, 15: quart, 30: demi*, 45: quart*, 50: moitié}
es:
  scales: {3: mil, 6: millón millon* mill, 9: millardo*, 12: billón billon*}
  words: {2: ambos ambas, 12: docena* mediodía medianoche, 15: cuarto, 30: media, 45: cuarto*, 50: mitad}
pt:
  scales: {3: mil, 6: milhão milhões mi, 9: bilhão bilhões bi, 12: trilhão trilhões bilião biliões tri}
  words: {2: ambos ambas, 12: dúzia*, 30: meia, 50: metade}
it:
  scales: {3: mila, 6: milion* mln, 9: miliard* mld}
  words: {2: entramb*, 12: dozzin*, 15: quarto, 30: mezz*, 45: quart*, 50: metà}
ca: {scales: {3: mil, 6: milió milions, 12: bilió bilions}}
ro: {scales: {3: mii mie de_mii, 6: milio* de_milioane mil, 9: miliard* de_miliarde mld}}
nl: {scales: {3: duizend, 6: miljoen* mln, 9: miljard* mld, 12: biljoen*}, words: {15: kwart*, 30: half}}
sv: {scales: {3: tusen, 6: miljon*, 9: miljard*, 12: biljon*}, words: {15: kvart, 30: halv}}
da: {scales: {3: tusind*, 6: million* mio, 9: milliard* mia, 12: billion*}, words: {15: kvart, 30: halv}}
nb: {scales: {3: tusen, 6: million* mill, 9: milliard* mrd, 12: billion*}, words: {15: kvart, 30: halv}}
is: {scales: {3: þúsund* þús, 6: milljón*, 9: milljarð*}, words: {15: korter*, 30: hálf*}}
fi: {scales: {3: tuhat* tuhan*, 6: miljoon* milj, 9: miljard* mrd}, words: {15: vartti*, 30: puoli}}
hu: {scales: {3: ezer*, 6: millió*, 9: milliárd*}, words: {15: negyed*, 30: fél, 45: háromnegyed*}}
pl: {scales: {3: tys tysi*, 6: milion* mln, 9: miliard* mld, 12: bilion* bln}, words: {30: wpół pół}}
cs:
  scales: {3: tis tisíc*, 6: milion* milión* mil, 9: miliard* mld, 12: bilion*}
  also_units: mil
  words: {15: čtvrt*, 30: půl, 45: čtvrt*}
ru:
  scales: {3: тыс тысяч*, 6: миллион* млн, 9: миллиард* млрд, 12: триллион* трлн}
  words: {2: оба обе двое*, 3: трое*, 15: четверт*, 30: пол*, 50: половин*}
uk: {scales: {3: тис тисяч*, 6: мільйон* млн, 9: мільярд* млрд, 12: трильйон* трлн}}
bg: {scales: {3: хил хиляд*, 6: милион* млн, 9: милиард* млрд}}
el: {scales: {3: χιλ χιλιάδ*, 6: εκατ εκατομμ*, 9: δισ δισεκατομμ*}}
tr: {scales: {3: bin bini bine binden, 6: milyon*, 9: milyar*, 12: trilyon*}, words: {30: buçu*, 50: yarı*}}
id: {scales: {3: ribu, 6: juta, 9: miliar milyar, 12: triliun}}
vi: {scales: {3: nghìn ngàn, 6: triệu, 9: tỷ tỉ}}
hi:
  decimal_point: true
  scales: {2: सौ, 3: हज़ार हजार, 5: लाख, 6: मिलियन, 7: करोड़, 9: अरब बिलियन, 11: खरब, 12: ट्रिलियन}
  words: {15: सवा, 30: साढ़े डेढ़ ढाई आध*, 45: पौन*, 50: आध*}
th: {decimal_point: true, scales: {3: พัน, 4: หมื่น, 5: แสน, 6: ล้าน}}
ar: {scales: {3: ألف* الف آلاف, 6: مليون* ملايين, 9: مليار* بليون*, 12: تريليون*}}
fa: {decimal_slash: true, scales: {3: هزار, 6: میلیون, 9: میلیارد, 12: تریلیون}}
he: {decimal_point: true, scales: {3: אלף אלפים, 6: מיליון, 9: מיליארד, 12: טריליון}}
