target datalayout = "e-p:64:64"

module asm ".globl start"

%node = type { i32, %node* }

@text = private constant [3 x i8] c"a\0A\00"
@first = global i8* getelementptr inbounds ([3 x i8], [3 x i8]* @text, i64 0, inrange i64 0)
@half = global i64 udiv (i64 ptrtoint (i8** @first to i64), i64 2)
@ones = global <2 x i32> <i32 1, i32 1>
@floats = global { float, float, double, half, x86_fp80, fp128 } { float 1.500000e+00, float 0x7FF4000000000000, double 0x3FD5555555555555, half 0xH3555, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000013FFF000000000000 }

@bytes = alias i8, bitcast (i64* @half to i8*)

; Function Attrs: argmemonly readonly uwtable willreturn
define i32 @head(%node* nocapture %list) #0 {
  %1 = getelementptr inbounds %node, %node* %list, i64 0, i32 0
  %2 = load i32, i32* %1, align 8
  call void bitcast (i32 (%node*)* @head to void ()*)()
  ret i32 %2
}

attributes #0 = { argmemonly readonly uwtable willreturn }
