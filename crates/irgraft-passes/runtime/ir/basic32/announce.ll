; Generated from announce.c by `cargo xtask runtime`.
source_filename = "announce.c"
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-unknown-linux-gnueabihf"
%struct.error_stream = type { i8 }
@stdout = external local_unnamed_addr global i8*, align 4
@image = local_unnamed_addr global %struct.error_stream zeroinitializer, align 1
define void @print_to_error(i8* %0, i32 %1) local_unnamed_addr #0 {
  %3 = tail call i32* @__errno_location() #3
  %4 = load i32, i32* %3, align 4
  tail call fastcc void @write_all(i32 2, i8* %0, i32 %1) #4
  %5 = tail call i32* @__errno_location() #3
  store i32 %4, i32* %5, align 4
  ret void
}
declare i32* @__errno_location() local_unnamed_addr #1
define internal fastcc void @write_all(i32 %0, i8* %1, i32 %2) unnamed_addr #2 {
  br label %4
4:
  %5 = phi i8* [ %12, %11 ], [ %1, %3 ]
  %6 = phi i32 [ %13, %11 ], [ %2, %3 ]
  %7 = icmp eq i32 %6, 0
  br i1 %7, label %22, label %8
8:
  %9 = tail call i32 @write(i32 %0, i8* %5, i32 %6) #3
  %10 = icmp sgt i32 %9, 0
  br i1 %10, label %11, label %14
11:
  %12 = getelementptr inbounds i8, i8* %5, i32 %9
  %13 = sub i32 %6, %9
  br label %4
14:
  %15 = icmp slt i32 %9, 0
  br i1 %15, label %16, label %22
16:
  %17 = tail call i32* @__errno_location() #3
  %18 = load i32, i32* %17, align 4
  %19 = icmp eq i32 %18, 4
  %20 = xor i1 %19, true
  %21 = select i1 %20, i1 true, i1 %7
  br i1 %21, label %22, label %8
22:
  ret void
}
define void @print_to_output(i8* %0, i32 %1) local_unnamed_addr #0 {
  %3 = tail call i32* @__errno_location() #3
  %4 = load i32, i32* %3, align 4
  tail call fastcc void @write_all(i32 1, i8* %0, i32 %1) #4
  %5 = tail call i32* @__errno_location() #3
  store i32 %4, i32* %5, align 4
  ret void
}
define void @flush_output() local_unnamed_addr #0 {
  %1 = tail call i32* @__errno_location() #3
  %2 = load i32, i32* %1, align 4
  %3 = load i8*, i8** @stdout, align 4
  %4 = tail call i32 @fflush(i8* %3) #3
  %5 = tail call i32* @__errno_location() #3
  store i32 %2, i32* %5, align 4
  ret void
}
declare i32 @fflush(i8*) local_unnamed_addr #1
declare i32 @write(i32, i8*, i32) local_unnamed_addr #1
attributes #0 = { nounwind }
attributes #1 = { nounwind }
attributes #2 = { nounwind }
attributes #3 = { nounwind }
attributes #4 = { nounwind }
