; Generated from announce.c by `cargo xtask runtime`.
source_filename = "announce.c"
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n64-S128"
target triple = "riscv64-unknown-linux-gnu"
%struct.error_stream = type { i8 }
@stdout = external local_unnamed_addr global i8*, align 8
@image = local_unnamed_addr global %struct.error_stream zeroinitializer, align 1
define void @print_to_error(i8* %0, i64 %1) local_unnamed_addr #0 {
  %3 = tail call i32* @__errno_location() #3
  %4 = load i32, i32* %3, align 4
  tail call fastcc void @write_all(i32 signext 2, i8* %0, i64 %1) #4
  %5 = tail call i32* @__errno_location() #3
  store i32 %4, i32* %5, align 4
  ret void
}
declare i32* @__errno_location() local_unnamed_addr #1
define internal fastcc void @write_all(i32 signext %0, i8* %1, i64 %2) unnamed_addr #2 {
  br label %4
4:
  %5 = phi i8* [ %13, %11 ], [ %1, %3 ]
  %6 = phi i64 [ %14, %11 ], [ %2, %3 ]
  %7 = icmp eq i64 %6, 0
  br i1 %7, label %23, label %8
8:
  %9 = tail call signext i32 @write(i32 signext %0, i8* %5, i64 %6) #3
  %10 = icmp sgt i32 %9, 0
  br i1 %10, label %11, label %15
11:
  %12 = sext i32 %9 to i64
  %13 = getelementptr inbounds i8, i8* %5, i64 %12
  %14 = sub i64 %6, %12
  br label %4
15:
  %16 = icmp slt i32 %9, 0
  br i1 %16, label %17, label %23
17:
  %18 = tail call i32* @__errno_location() #3
  %19 = load i32, i32* %18, align 4
  %20 = icmp eq i32 %19, 4
  %21 = xor i1 %20, true
  %22 = select i1 %21, i1 true, i1 %7
  br i1 %22, label %23, label %8
23:
  ret void
}
define void @print_to_output(i8* %0, i64 %1) local_unnamed_addr #0 {
  %3 = tail call i32* @__errno_location() #3
  %4 = load i32, i32* %3, align 4
  tail call fastcc void @write_all(i32 signext 1, i8* %0, i64 %1) #4
  %5 = tail call i32* @__errno_location() #3
  store i32 %4, i32* %5, align 4
  ret void
}
define void @flush_output() local_unnamed_addr #0 {
  %1 = tail call i32* @__errno_location() #3
  %2 = load i32, i32* %1, align 4
  %3 = load i8*, i8** @stdout, align 8
  %4 = tail call signext i32 @fflush(i8* %3) #3
  %5 = tail call i32* @__errno_location() #3
  store i32 %2, i32* %5, align 4
  ret void
}
declare signext i32 @fflush(i8*) local_unnamed_addr #1
declare signext i32 @write(i32 signext, i8*, i64) local_unnamed_addr #1
attributes #0 = { nounwind }
attributes #1 = { nounwind }
attributes #2 = { nounwind }
attributes #3 = { nounwind }
attributes #4 = { nounwind }
