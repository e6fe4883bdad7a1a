; An exit is recorded when an exception unwinds through the function.
target triple = "x86_64-pc-linux-gnu"
declare void @may_throw()
define void @f() { call void @may_throw()  ret void }

; $ irgraft rewrite - -p 'trace' | show f
; > define void @f() personality i32 (...)* @__gcc_personality_v0 {
; >   %1 = call i64 @irgraft.trace.enter(%struct.unit* bitcast ({ i32, i32, i32, i32, i8*, [1 x i32] }* @irgraft.traced to %struct.unit*), i64 0)
; >   invoke void @may_throw()
; >           to label %2 unwind label %3
; >
; > 2:                                                ; preds = %0
; >   call void @irgraft.trace.leave(i64 %1)
; >   ret void
; >
; > 3:                                                ; preds = %0
; >   %4 = landingpad { i8*, i32 }
; >           cleanup
; >   call void @irgraft.trace.leave(i64 %1)
; >   resume { i8*, i32 } %4
; > }
; ! trace: instrumented 1 function
