//! Instructions.

// The number of a unary or binary operator or a cast is the one inside their shared record. For the rest it is that of
// the instruction's own record.
keywords! {
    /// The operation of an instruction or constant expression.
    ///
    /// Debug records are stored among a block's instructions and have opcodes too, but only
    /// [`Function::insts_and_records`](crate::Function::insts_and_records) shows them.
    Opcode {
        Ret = "ret", 10;
        Br = "br", 11;
        Switch = "switch", 12;
        IndirectBr = "indirectbr", 31;
        Invoke = "invoke", 13;
        Resume = "resume", 39;
        Unreachable = "unreachable", 15;
        CleanupRet = "cleanupret", 48;
        CatchRet = "catchret", 49;
        CatchSwitch = "catchswitch", 52;
        CallBr = "callbr", 57;

        FNeg = "fneg", 0;

        Add = "add", 0;
        Sub = "sub", 1;
        Mul = "mul", 2;
        UDiv = "udiv", 3;
        SDiv = "sdiv", 4;
        URem = "urem", 5;
        SRem = "srem", 6;
        Shl = "shl", 7;
        LShr = "lshr", 8;
        AShr = "ashr", 9;
        And = "and", 10;
        Or = "or", 11;
        Xor = "xor", 12;
        FAdd = "fadd", 0;
        FSub = "fsub", 1;
        FMul = "fmul", 2;
        FDiv = "fdiv", 4;
        FRem = "frem", 6;

        Trunc = "trunc", 0;
        ZExt = "zext", 1;
        SExt = "sext", 2;
        FpToUi = "fptoui", 3;
        FpToSi = "fptosi", 4;
        UiToFp = "uitofp", 5;
        SiToFp = "sitofp", 6;
        FpTrunc = "fptrunc", 7;
        FpExt = "fpext", 8;
        PtrToInt = "ptrtoint", 9;
        IntToPtr = "inttoptr", 10;
        BitCast = "bitcast", 11;
        AddrSpaceCast = "addrspacecast", 12;
        PtrToAddr = "ptrtoaddr", 13, since 22;

        Alloca = "alloca", 19;
        Load = "load", 20;
        Store = "store", 44;
        GetElementPtr = "getelementptr", 43;
        Fence = "fence", 36;
        CmpXchg = "cmpxchg", 46;
        AtomicRmw = "atomicrmw", 59;

        ICmp = "icmp", 28;
        FCmp = "fcmp", 28;
        Phi = "phi", 16;
        Call = "call", 34;
        Select = "select", 29;
        VaArg = "va_arg", 23;
        ExtractElement = "extractelement", 6;
        InsertElement = "insertelement", 7;
        ShuffleVector = "shufflevector", 8;
        ExtractValue = "extractvalue", 26;
        InsertValue = "insertvalue", 27;
        Freeze = "freeze", 58;

        LandingPad = "landingpad", 47;
        CleanupPad = "cleanuppad", 51;
        CatchPad = "catchpad", 50;

        DbgValue = "#dbg_value", 61, since 19;
        DbgDeclare = "#dbg_declare", 62, since 19;
        DbgAssign = "#dbg_assign", 63, since 19;
        DbgLabel = "#dbg_label", 65, since 19;
        DbgDeclareValue = "#dbg_declare_value", 66, since 22;
    }
}

impl Opcode {
    #[inline]
    const fn is_between(self, first: Self, last: Self) -> bool {
        first as u8 <= self as u8 && self as u8 <= last as u8
    }

    fn find_between(first: Self, last: Self, code: u64) -> Option<Self> {
        Self::ALL[first as usize..=last as usize].iter().copied().find(|opcode| opcode.code() == code)
    }

    /// Returns the binary operator whose bitcode number is `code`, a floating-point one if `on_floats`.
    #[doc(hidden)]
    pub fn binary_from_code(code: u64, on_floats: bool) -> Option<Self> {
        let (first, last) = if on_floats { (Self::FAdd, Self::FRem) } else { (Self::Add, Self::Xor) };
        Self::find_between(first, last, code)
    }

    /// Returns the cast whose bitcode number is `code`.
    #[doc(hidden)]
    pub fn cast_from_code(code: u64) -> Option<Self> {
        Self::find_between(Self::Trunc, Self::PtrToAddr, code)
    }

    /// Returns whether the opcode ends a block.
    #[inline]
    pub const fn is_terminator(self) -> bool {
        self.is_between(Self::Ret, Self::CallBr)
    }

    /// Returns whether the opcode is a binary arithmetic or bitwise operator.
    #[inline]
    pub const fn is_binary(self) -> bool {
        self.is_between(Self::Add, Self::FRem)
    }

    /// Returns whether the opcode is a binary floating-point operator.
    #[inline]
    pub const fn is_float_binary(self) -> bool {
        self.is_between(Self::FAdd, Self::FRem)
    }

    /// Returns whether the opcode converts one operand to another type.
    #[inline]
    pub const fn is_cast(self) -> bool {
        self.is_between(Self::Trunc, Self::PtrToAddr)
    }

    /// Returns whether the opcode is `call`, `invoke` or `callbr`.
    #[inline]
    pub const fn is_call(self) -> bool {
        matches!(self, Self::Call | Self::Invoke | Self::CallBr)
    }

    /// Returns whether the opcode begins a block that unwinding enters.
    #[inline]
    pub const fn is_exception_pad(self) -> bool {
        matches!(self, Self::LandingPad | Self::CleanupPad | Self::CatchPad | Self::CatchSwitch)
    }

    /// Returns whether the opcode is that of a debug record.
    #[inline]
    pub const fn is_debug_record(self) -> bool {
        self.is_between(Self::DbgValue, Self::DbgDeclareValue)
    }
}
