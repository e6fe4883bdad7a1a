import irgraft
import pytest

SAMPLE = """
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
%pair = type { i8, i64 }
@pair = global %pair { i8 -1, i64 2 }
@second = constant ptr getelementptr (%pair, ptr @pair, i32 0, i32 1)
@wide = global i128 -36893488147419103232

define internal i32 @square(i32 noundef %x) nounwind {
  %y = mul nsw i32 %x, %x
  ret i32 %y
}

define i32 @sum(i32 %n) !dbg !3 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = call i32 @square(i32 %i), !dbg !5
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %s
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "sum.c", directory: "/src")
!3 = distinct !DISubprogram(name: "sum", file: !2, line: 3, type: !4, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 4, column: 7, scope: !3)
"""


@pytest.fixture
def module():
    return irgraft.parse(SAMPLE, llvm_version=22)
