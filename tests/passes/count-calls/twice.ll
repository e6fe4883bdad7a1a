; A module cannot be counted twice.
define void @f() { ret void }

; $ irgraft rewrite - -p 'count-calls,count-calls'
; ! count-calls: instrumented 1 function
; ! error: <stdin>: count-calls: the module has already been rewritten by `count-calls`; start from the compiler's output
; ? 1
