# Programs whose names open a command, which may otherwise read as plain words.
programs: >-
  apt apt-get brew cargo cd chmod conda cp curl docker dnf gem git grep helm kubectl ls mkdir mv npm
  npx pip pip3 pnpm python python3 rm rustup ssh sudo systemctl tar uv wget yarn yum
# Said the same way the world over.
worldwide: ok okay oh ah hm hmm mm ha haha hahaha wow hey vs et al etc lol omg xd orz www mayday
# What joins the two words of a borrowed phrase.
links: and of
# The words of software work, which those who write in another script keep in Latin letters.
jargon: >-
  admin api app apps async backend backlog benchmark bug bugs cache callback changelog checkpoint
  commit commits config dataset debug demo deploy diff docker embedding embeddings endpoint epoch
  frontend github hash hotfix json kernel lint localhost login logits markdown middleware plugin
  readme rebase refactor repo runtime sdk tensor token tokenizer tokens url webhook wifi
# Those that are everyday words too, and jargon only in a text that has some of the above.
everyday_jargon: >-
  agent batch branch build case checkout class client clone code container cookie crash deadline
  dump email error feature fetch fix fork head hook image import index input issue job key label
  layer link log loss main map master merge mock model module node offer output package patch
  pipeline pod prompt pull push query queue release request review script server session shell
  socket stack stash tag task test thread update warning worker
# The headings of a list of references.
bibliographies: >-
  references bibliography works_cited literature literature_cited sources further_reading literatur
  literaturverzeichnis quellen quellenverzeichnis références bibliographie referencias bibliografía
  bibliografia referências literatuur литература список_литературы источники 参考文献 參考文獻 참고문헌
  참고_문헌 المراجع kaynakça
