; CASE certain-pointees-need-no-cast: 22 to 14
%pair = type { i32, ptr }
@g = global %pair zeroinitializer
declare void @fill(ptr sret(%pair))
define i32 @f(i1 %c) {
  %local = alloca %pair
  call void @fill(ptr sret(%pair) %local)
  %either = select i1 %c, ptr %local, ptr @g
  %field = getelementptr %pair, ptr %either, i64 0, i32 0
  store i32 1, ptr getelementptr (%pair, ptr @g, i64 0, i32 0)
  %is_null = icmp eq ptr %field, null
  %value = load i32, ptr %field
  ret i32 %value
}
; EXPECT %either = select i1 %c, %pair* %local, %pair* @g
; EXPECT load i32, i32* %field
; ABSENT bitcast

; CASE one-cast-for-each-value-and-type: 22 to 14
define void @f(ptr %p, i1 %c) {
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  ret void
right:
  store i32 2, ptr %p
  ret void
}
; EXPECT %1 = bitcast i8* %p to i32* br i1 %c
; EXPECT store i32 2, i32* %1

; CASE loop-pointer: 22 to 14
define void @f(ptr %start) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  store i32 0, ptr %p
  %next = getelementptr i32, ptr %p, i64 1
  br label %loop
}
; EXPECT %p = phi i32* [ %0, %entry ], [ %next, %loop ] store i32 0, i32* %p

; CASE invoke-result-in-phi: 22 to 14
declare ptr @get()
define i32 @f(i1 %c) personality ptr @get {
entry:
  %local = alloca i32
  br i1 %c, label %call, label %join
call:
  %result = invoke ptr @get() to label %join unwind label %pad
join:
  %p = phi ptr [ %result, %call ], [ %local, %entry ]
  %value = load i32, ptr %p
  ret i32 %value
pad:
  %exception = landingpad { ptr, i32 } cleanup
  unreachable
}
; EXPECT %p = phi i8* [ %result, %call ], [ %0, %entry ]

; CASE globals-and-metadata: 22 to 14
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @init, ptr null }]
@same = alias void (), ptr @init
@chosen = ifunc void (), ptr @resolve
define void @init() { ret void }
define ptr @resolve() { ret ptr @init }
!kernels = !{!0}
!0 = !{ptr @init}
; EXPECT { i32 1, void ()* @init, i8* null }
; EXPECT alias void (), void ()* @init
; EXPECT ifunc void (), bitcast (i8* ()* @resolve to void ()* ()*)
; EXPECT !{void ()* @init}

; CASE casts-are-erased: 14 to 15
@text = constant [2 x i8] c"a\00"
define i8* @f(i64* %p) {
  %q = bitcast i64* %p to i8**
  store i8* getelementptr ([2 x i8], [2 x i8]* @text, i64 0, i64 0), i8** %q
  ret i8* bitcast (i8* (i64*)* @f to i8*)
}
; EXPECT { store ptr @text, ptr %p ret ptr @f }
