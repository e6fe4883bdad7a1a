; What counts as reading the bytes that a store wrote.
target datalayout = "e-i64:64"
%item = type { i8, i32 }

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.lifetime.start.p0(ptr)
declare void @by_value(ptr byval(%item))

@neighbours = internal global %item zeroinitializer
define i32 @reads_members_only() {
  store i8 1, ptr getelementptr (i8, ptr @neighbours, i64 1) ; removed
  store i16 1, ptr getelementptr (i8, ptr @neighbours, i64 2) ; removed
  store i16 1, ptr getelementptr (i8, ptr @neighbours, i64 3)
  store i16 1, ptr @neighbours
  call void @llvm.memset.p0.i64(ptr getelementptr (i8, ptr @neighbours, i64 1), i8 0, i64 3, i1 false) ; removed
  call void @llvm.memset.p0.i64(ptr getelementptr (i8, ptr @neighbours, i64 1), i8 0, i64 4, i1 false)
  %tag = load i8, ptr @neighbours
  %value = load i32, ptr getelementptr (i8, ptr @neighbours, i64 4)
  ret i32 %value
}

@wide = internal global %item zeroinitializer
define i16 @wide_load() {
  store i8 1, ptr getelementptr (i8, ptr @wide, i64 1) ; removed with assume-unobserved
  store i8 1, ptr getelementptr (i8, ptr @wide, i64 2) ; removed
  %both = load i16, ptr @wide
  ret i16 %both
}

@copied = internal global [2 x %item] zeroinitializer
define void @copies(ptr %out, i64 %size) {
  store i8 1, ptr getelementptr (i8, ptr @copied, i64 1) ; removed with assume-unobserved
  store i8 1, ptr getelementptr (i8, ptr @copied, i64 3) ; removed
  store i8 1, ptr getelementptr (i8, ptr @copied, i64 11) ; removed with assume-unobserved
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr @copied, i64 2, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr %out, ptr getelementptr (i8, ptr @copied, i64 4), i64 %size, i1 false)
  ret void
}

@copied_out = internal global %item zeroinitializer
define void @padding_copied_to_unknown_memory(ptr %out) {
  store i8 1, ptr getelementptr (i8, ptr @copied_out, i64 1) ; removed with assume-unobserved
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr getelementptr (i8, ptr @copied_out, i64 1), i64 3, i1 false) ; removed with assume-unobserved
  ret void
}

@passed = internal global [2 x %item] zeroinitializer
define void @passes_a_copy() {
  store i8 1, ptr getelementptr (i8, ptr @passed, i64 1) ; removed with assume-unobserved
  store i8 1, ptr getelementptr (i8, ptr @passed, i64 9) ; removed
  call void @by_value(ptr @passed)
  ret void
}

@scalable = internal global [8 x %item] zeroinitializer
define <vscale x 1 x i8> @reads_an_unknown_width() {
  store i8 1, ptr getelementptr (i8, ptr @scalable, i64 9) ; removed with assume-unobserved
  store <vscale x 1 x i8> zeroinitializer, ptr getelementptr (i8, ptr @scalable, i64 17)
  %many = load <vscale x 1 x i8>, ptr @scalable
  ret <vscale x 1 x i8> %many
}

@atomic = internal global %item zeroinitializer
define void @atomics() {
  store atomic i8 1, ptr getelementptr (i8, ptr @atomic, i64 1) unordered, align 1
  store i8 1, ptr getelementptr (i8, ptr @atomic, i64 2) ; removed with assume-unobserved
  %loaded = load atomic i8, ptr getelementptr (i8, ptr @atomic, i64 2) acquire, align 1
  store i8 1, ptr getelementptr (i8, ptr @atomic, i64 3) ; removed with assume-unobserved
  %old = atomicrmw add ptr getelementptr (i8, ptr @atomic, i64 3), i8 1 seq_cst
  ret void
}

@device = internal global %item zeroinitializer
define void @volatile_accesses() {
  store i8 1, ptr getelementptr (i8, ptr @device, i64 1) ; removed with volatile
  %unused = load volatile i8, ptr getelementptr (i8, ptr @device, i64 1) ; removed with volatile
  store volatile i8 1, ptr getelementptr (i8, ptr @device, i64 2) ; removed with volatile
  call void @llvm.memset.p0.i64(ptr getelementptr (i8, ptr @device, i64 2), i8 0, i64 2, i1 true) ; removed with volatile
  store volatile i8 1, ptr @device
  ret void
}

@left = internal global %item zeroinitializer
@right = internal global %item zeroinitializer
define void @copied_in_a_circle(i1 %again) {
entry:
  %first = load i8, ptr getelementptr (i8, ptr @left, i64 1) ; removed
  br label %loop
loop:
  %carried = phi i8 [ %first, %entry ], [ %mixed, %loop ] ; removed
  store i8 %carried, ptr getelementptr (i8, ptr @right, i64 1) ; removed
  %back = load i8, ptr getelementptr (i8, ptr @right, i64 1) ; removed
  %mixed = xor i8 %back, %carried ; removed
  store i8 %mixed, ptr getelementptr (i8, ptr @left, i64 1) ; removed
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @copied_into_a_member() {
  store i8 1, ptr getelementptr (i8, ptr @left, i64 2) ; removed with assume-unobserved
  %byte = load i8, ptr getelementptr (i8, ptr @left, i64 2) ; removed with assume-unobserved
  store i8 %byte, ptr getelementptr (i8, ptr @right, i64 2) ; removed
  %twice = add i8 %byte, %byte
  store i8 %twice, ptr @right
  ret void
}

define void @carried_by_slots() {
  %carrier = alloca [3 x i8] ; removed
  %scrap = alloca i16 ; removed with volatile
  %member = alloca i8
  call void @llvm.lifetime.start.p0(ptr %carrier) ; removed
  call void @llvm.memcpy.p0.p0.i64(ptr %carrier, ptr getelementptr (i8, ptr @neighbours, i64 1), i64 3, i1 false) ; removed
  call void @llvm.memcpy.p0.p0.i64(ptr getelementptr (i8, ptr @right, i64 1), ptr %carrier, i64 3, i1 false) ; removed
  %padding = load volatile i16, ptr getelementptr (i8, ptr @outside, i64 2) ; removed with volatile
  store volatile i16 %padding, ptr %scrap ; removed with volatile
  %tag = load volatile i8, ptr @outside
  store volatile i8 %tag, ptr %member
  ret void
}
@outside = external global %item

@relayed = internal global %item zeroinitializer
define i8 @seen_through_a_slot(i1 %which) {
  %slot = alloca i8
  store i8 7, ptr %slot
  store i8 1, ptr getelementptr (i8, ptr @relayed, i64 1) ; removed with assume-unobserved
  %byte = load i8, ptr getelementptr (i8, ptr @relayed, i64 1) ; removed with assume-unobserved
  store i8 %byte, ptr %slot
  %again = load i8, ptr %slot
  ret i8 %again
}
