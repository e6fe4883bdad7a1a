; Each selected function records its entry and each of its returns.
target triple = "x86_64-pc-linux-gnu"
define i32 @choose(i1 %condition) nounwind {
  br i1 %condition, label %first, label %second
first:
  ret i32 1
second:
  ret i32 2
}
define void @unselected() nounwind { ret void }

; $ irgraft rewrite - -p 'trace<only=choose>' | show choose unselected
; > define i32 @choose(i1 %condition) #{ nounwind } {
; >   %1 = call i64 @irgraft.trace.enter(%struct.unit* bitcast ({ i32, i32, i32, i32, i8*, [1 x i32] }* @irgraft.traced to %struct.unit*), i64 0)
; >   br i1 %condition, label %first, label %second
; >
; > first:                                            ; preds = %0
; >   call void @irgraft.trace.leave(i64 %1)
; >   ret i32 1
; >
; > second:                                           ; preds = %0
; >   call void @irgraft.trace.leave(i64 %1)
; >   ret i32 2
; > }
; > define void @unselected() #{ nounwind } {
; >   ret void
; > }
; ! trace: instrumented 1 function
