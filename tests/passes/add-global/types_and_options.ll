; Any type and every option.
%pair = type { i8, ptr }
@b = global i8 0

; $ irgraft rewrite - -p 'add-global<name=a>' | show a
; > @a = global i32 0, align 4
; ! add-global: added `@a`

; $ irgraft rewrite - -p 'add-global<name=c;type=%pair;init="{ i8 1, ptr @b }";linkage=weak;constant;thread-local;section=s;align=32>' | show c
; > @c = weak thread_local constant %pair { i8 1, ptr @b }, section "s", align 32
; ! add-global: added `@c`
