; Each selected function increments its own counter.
target triple = "x86_64-pc-linux-gnu"
define void @first() { ret void }
define internal void @second() { ret void }
define void @bare() naked { unreachable }

; $ irgraft rewrite - -p 'count-calls' | show first second bare
; > define void @first() {
; >   call void @irgraft.count.increment(%struct.unit* bitcast ([74 x i64]* @irgraft.counters to %struct.unit*), i64 0)
; >   ret void
; > }
; > define internal void @second() {
; >   call void @irgraft.count.increment(%struct.unit* bitcast ([74 x i64]* @irgraft.counters to %struct.unit*), i64 1)
; >   ret void
; > }
; > define void @bare() #{ naked } {
; >   unreachable
; > }
; ! count-calls: instrumented 2 functions

; $ irgraft rewrite - -p 'count-calls<only=second>' | show first second
; > define void @first() {
; >   ret void
; > }
; > define internal void @second() {
; >   call void @irgraft.count.increment(%struct.unit* bitcast ([73 x i64]* @irgraft.counters to %struct.unit*), i64 0)
; >   ret void
; > }
; ! count-calls: instrumented 1 function
