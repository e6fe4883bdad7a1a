; Arguments are converted to the types of a known hook, which is not instrumented.
define void @hook(i8 %n) { ret void }
define void @f(i32 %x) { ret void }

; $ irgraft rewrite - -p 'inject<call=hook;args=argc;unguarded>' | show f hook
; > define void @f(i32 %x) {
; >   call void @hook(i8 1)
; >   ret void
; > }
; > define void @hook(i8 %n) {
; >   ret void
; > }
; ! inject: instrumented 1 site in 1 function

; $ irgraft rewrite - -p 'inject<call=hook;args=name+argc>'
; ! error: <stdin>: inject: `args` gives 2 arguments, all integers or pointers, but `hook` is a `void (i8)`
; ? 1

; $ irgraft rewrite - -p 'inject'
; ! error: inject: one of `call=HOOK` and `asm=TEXT` is required, and not both
; ? 2
