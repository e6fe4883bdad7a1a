; A subprogram that is not a definition cannot be the scope of a call.
define void @f() !dbg !1 { ret void }
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DISubprogram(name: "f", spFlags: 0)

; $ irgraft rewrite - -p 'inject<call=hook;unguarded>' | show f
; > define void @f() !dbg !1 {
; >   call void @hook()
; >   ret void
; > }
; ! inject: instrumented 1 site in 1 function
