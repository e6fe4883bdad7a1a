; A name that the module already has is rejected.
@b = global i8 0

; $ irgraft rewrite - -p 'add-global<name=b>'
; ! error: <stdin>: add-global: the name `@b` is already defined
; ? 1
