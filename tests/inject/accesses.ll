; Each access touches `cells` of hooks.c, which starts as {10, 11, 12, 13}.
@cells = external global [4 x i32]

declare <4 x i32> @llvm.masked.load.v4i32.p0(ptr, i32, <4 x i1>, <4 x i32>)
declare void @llvm.masked.compressstore.v4i32(<4 x i32>, ptr, <4 x i1>)
declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, i32, <4 x i1>)

define i32 @main() {
  %odd = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr @cells, i32 4, <4 x i1> <i1 0, i1 1, i1 0, i1 1>, <4 x i32> zeroinitializer)
  %second = getelementptr i32, ptr @cells, i64 1
  call void @llvm.masked.compressstore.v4i32(<4 x i32> %odd, ptr %second, <4 x i1> <i1 0, i1 1, i1 0, i1 1>)
  %reversed = getelementptr i32, ptr @cells, <4 x i64> <i64 3, i64 2, i64 1, i64 0>
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x ptr> %reversed, i32 4, <4 x i1> <i1 1, i1 0, i1 0, i1 1>)
  %old = atomicrmw add ptr @cells, i32 5 seq_cst
  %failed = cmpxchg ptr @cells, i32 0, i32 1 seq_cst seq_cst
  %third = getelementptr i32, ptr @cells, i64 2
  %value = load i32, ptr %third
  %status = sub i32 %value, 13
  ret i32 %status
}
