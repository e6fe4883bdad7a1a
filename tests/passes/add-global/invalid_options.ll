; Invalid initializers, types and alignments are rejected.
@b = global i8 0

; $ irgraft rewrite - -p 'add-global<name=a;init=1.5>'
; ! error: <stdin>: add-global: `init=1.5`: expected an integer, found `1.5`
; ? 1

; $ irgraft rewrite - -p 'add-global<name=a;type=void>'
; ! error: <stdin>: add-global: a variable cannot be a `void`, which has no size
; ? 1

; $ irgraft rewrite - -p 'add-global<name=a;align=3>'
; ! error: add-global: `align=3` is not a power of two up to 2^32
; ? 2
