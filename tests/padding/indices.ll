; Variable indices, and the types that must not be believed.
target datalayout = "e-i64:64"
%item = type { i8, i32 }
%triple = type { i8, i32, i32 }
%table = type { i64, [4 x %item], i64 }
%union.overlay = type { %item }
%flexible = type { i32, i8, [0 x i8] }

@items = internal global [3 x [4 x %item]] zeroinitializer
define i32 @whole_array(i64 %i, i64 %j) {
  %row = getelementptr inbounds [4 x %item], ptr @items, i64 %i
  %item = getelementptr inbounds %item, ptr %row, i64 %j
  %padding = getelementptr inbounds i8, ptr %item, i64 1 ; removed
  store i8 1, ptr %padding ; removed
  %scaled = shl i64 %i, 3 ; removed
  %offset = or disjoint i64 %scaled, 2 ; removed
  %by_bytes = getelementptr i8, ptr @items, i64 %offset ; removed
  store i16 1, ptr %by_bytes ; removed
  %half_stride = getelementptr inbounds i32, ptr getelementptr (i8, ptr @items, i64 1), i64 %i
  store i8 1, ptr %half_stride
  %member = getelementptr inbounds i8, ptr %item, i64 4
  %value = load i32, ptr %member
  ret i32 %value
}

@scanned = internal global [4 x %item] zeroinitializer
define i8 @read_at_any_byte(i64 %i) {
  store i8 1, ptr getelementptr (i8, ptr @scanned, i64 9) ; removed with assume-unobserved
  store i8 1, ptr getelementptr (i8, ptr @scanned, i64 17) ; removed
  %low = and i64 %i, 15
  %any = getelementptr inbounds i8, ptr @scanned, i64 %low
  %byte = load i8, ptr %any
  ret i8 %byte
}

@triples = internal global [4 x %triple] zeroinitializer
define void @may_wrap(i64 %wide, i32 %narrow) {
  ; A multiple of 12 that wraps is only a multiple of 4.
  %bytes = mul i64 %wide, 12
  %wrapped = getelementptr i8, ptr getelementptr (i8, ptr @triples, i64 1), i64 %bytes
  store i8 1, ptr %wrapped
  %index = sext i32 %narrow to i64 ; removed
  %small = getelementptr %triple, ptr getelementptr (i8, ptr @triples, i64 1), i64 %index ; removed
  store i8 1, ptr %small ; removed
  ret void
}

@table = internal global %table zeroinitializer
define i64 @inner_array(i64 %i) {
  ; Nothing in IR keeps this index from reaching the members around the array.
  %item = getelementptr inbounds %table, ptr @table, i64 0, i32 1, i64 %i ; removed with assume-unobserved
  %may_stray = getelementptr inbounds i8, ptr %item, i64 1 ; removed with assume-unobserved
  store i8 1, ptr %may_stray ; removed with assume-unobserved
  %bounded = urem i64 %i, 4 ; removed
  %within = getelementptr inbounds %item, ptr getelementptr (i8, ptr @table, i64 9), i64 %bounded ; removed
  store i8 1, ptr %within ; removed
  %no_subscript = getelementptr inbounds i64, ptr getelementptr (i8, ptr @table, i64 9), i64 %i
  store i8 1, ptr %no_subscript
  %last = load i64, ptr getelementptr (i8, ptr @table, i64 40)
  ret i64 %last
}

@walked = internal global [100 x %triple] zeroinitializer
@bytewise = internal global [100 x %triple] zeroinitializer
define void @loops(i1 %again) {
entry:
  br label %loop
loop:
  %item = phi ptr [ @walked, %entry ], [ %next, %loop ]
  %byte = phi ptr [ getelementptr (i8, ptr @bytewise, i64 1), %entry ], [ %next_byte, %loop ]
  store i8 1, ptr %item
  %padding = getelementptr inbounds i8, ptr %item, i64 1 ; removed
  store i8 1, ptr %padding ; removed
  store i8 1, ptr %byte
  %next = getelementptr inbounds i8, ptr %item, i64 12
  %next_byte = getelementptr inbounds i8, ptr %byte, i64 1
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @variable_length(i64 %count, i64 %i) {
  %items = alloca %item, i64 %count
  %item = getelementptr inbounds %item, ptr %items, i64 %i
  store i8 1, ptr %item
  %padding = getelementptr inbounds i8, ptr %item, i64 3 ; removed
  store i8 1, ptr %padding ; removed
  ret void
}

@words = internal global [8 x i16] zeroinitializer
@overlay = internal global %union.overlay zeroinitializer
@initialised_union = internal global { %item, [4 x i8] } zeroinitializer
@flexible = internal global { i8, %flexible, i64 } zeroinitializer
@packed = internal global <{ i8, i32 }> zeroinitializer
@vector = internal global <3 x i32> zeroinitializer
@tails = internal global [2 x { i32, i8 }] zeroinitializer

define void @layouts() {
  store i8 1, ptr getelementptr (i8, ptr getelementptr (%item, ptr @words, i64 1), i64 1)
  store i8 1, ptr getelementptr (i8, ptr @overlay, i64 1)
  store i8 1, ptr getelementptr (i8, ptr @initialised_union, i64 1)
  store i8 1, ptr getelementptr (i8, ptr @flexible, i64 1) ; removed
  store i8 1, ptr getelementptr (i8, ptr @flexible, i64 9)
  store i8 1, ptr getelementptr (i8, ptr @flexible, i64 13)
  store i8 1, ptr getelementptr (i8, ptr @packed, i64 1)
  store i32 1, ptr getelementptr (i8, ptr @vector, i64 12) ; removed
  store i24 1, ptr getelementptr (i8, ptr @tails, i64 5) ; removed
  store i32 1, ptr getelementptr (i8, ptr @tails, i64 5)
  store i8 1, ptr getelementptr (i8, ptr @tails, i64 21)
  store i8 1, ptr getelementptr (i8, ptr @tails, i64 -3)
  ret void
}
