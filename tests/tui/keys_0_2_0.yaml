# The IDs and the default keys that 0.2.0 documented.
confirm: y
unconfirm: Y
approve: a
approve_clean: A
unapprove: U
edit: e enter
retry: r
next_flag: n
previous_flag: N
fix: f
dismiss_finding: d
dismiss_in_chunk: D
next_finding: tab
comment: C
comments: Q
context: i
glossary: g
add_term: t
appeals: p
preview: V
corrections: I
write: w
scope: W
down: j down
up: k up
page_down: pagedown
page_up: pageup
first: home
last: end
next_chunk: ']'
previous_chunk: '['
outline: l
next_file: '}'
previous_file: '{'
go_to: ':'
filter: v
edit_chunk: E
repeats: '='
marks: m
drop: x
correct_source: c
shift_down: '>'
shift_up: <
unmatched: L
search: /
concordance: F
history: h
undo: u
redo: ctrl+r
join: J
start_earlier: (
start_later: )
end_earlier: '-'
end_later: +
times: z
reset_timing: Z
retry_chunk: R
retry_stronger: S
alternatives: o
shorter: s
refine: P
brief: b
proofread_chunk: ''
proofread_job: ''
switch_model: M
enter_key: ctrl+k
pause: space
track: K
open: O
reload: ctrl+l
settings: comma
theme: T
help: '?'
palette: ctrl+p
quit: q
editor.save: ctrl+s
editor.confirm: ctrl+j ctrl+enter
editor.save_next: ctrl+n
editor.copy_source: ctrl+o
editor.term: ctrl+t
editor.span: ctrl+g
editor.match: ctrl+l
editor.split: ctrl+r
editor.cancel: escape
brief.save: ctrl+s
brief.cancel: escape
page.open: o
page.back: escape q V
glossary.add: a
glossary.edit: e enter
glossary.confirm: c
glossary.confirm_all: C
glossary.delete: d
glossary.uses: l
glossary.filter: /
glossary.undo: u
glossary.back: escape q g
effects.replace: enter
effects.retranslate: r
effects.flag: f
effects.back: escape
appeals.accept: y
appeals.accept_everywhere: Y
appeals.reject: x
appeals.reject_with_reason: X
appeals.show: enter
appeals.undo: u
appeals.back: escape q p
corrections.accept: y
corrections.reject: x
corrections.show: enter
corrections.undo: u
corrections.back: escape q I
comments.answer: a
comments.resolve: r
comments.show: enter
comments.undo: u
comments.back: escape q Q
repeats.apply: enter y
repeats.tick: space
repeats.back: escape n
search.replace: ctrl+s
search.regex: ctrl+r
search.side: ctrl+o
search.scope: ctrl+l
search.back: escape
