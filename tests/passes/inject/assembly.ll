; Assembly is inserted literally, so `$` is escaped.
define void @f() { ret void }

; $ irgraft rewrite - -p 'inject<asm="addq $0, %rax">' | show f
; > define void @f() {
; >   call void asm sideeffect "addq $$0, %rax", ""()
; >   ret void
; > }
; ! inject: instrumented 1 site in 1 function
