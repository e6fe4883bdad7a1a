; The call follows the allocas, and a naked function gets none.
target triple = "x86_64-pc-linux-gnu"
define void @f(i32 %x) {
  %slot = alloca i32
  ret void
}
define void @bare() naked { unreachable }

; $ irgraft rewrite - -p 'announce' | show f bare
; > define void @f(i32 %x) {
; >   %slot = alloca i32
; >   call void @irgraft.announce(i32 0, i32 57)
; >   ret void
; > }
; > define void @bare() #{ naked } {
; >   unreachable
; > }
; ! announce: instrumented 1 function
