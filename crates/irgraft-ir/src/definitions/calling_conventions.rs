//! Calling conventions.

use crate::Versions;

/// How arguments and results are passed. Any number up to 1023 is one; text spells those without a name `ccN`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallingConvention(u16);

macro_rules! conventions {
    ($($name:ident = $spelling:literal, $code:literal $(, $bound:ident($major:literal))?;)*) => {
        impl CallingConvention {
            $(#[doc = concat!("`", $spelling, "`")] pub const $name: Self = Self($code);)*

            /// Returns the keyword in textual IR, if the convention has one.
            pub const fn spelling(self) -> Option<&'static str> {
                match self.0 {
                    $($code => Some($spelling),)*
                    _ => None,
                }
            }

            /// Returns the convention whose keyword is `spelling`.
            #[inline]
            pub fn from_spelling(spelling: &[u8]) -> Option<Self> {
                mod spellings { $(pub const $name: &[u8] = $spelling.as_bytes();)* }
                match spelling {
                    $(spellings::$name => Some(Self::$name),)*
                    _ => None,
                }
            }

            /// Returns the versions that have the convention's keyword.
            #[doc(hidden)]
            pub fn versions(self) -> Versions {
                match self.0 {
                    $($($code => Versions::$bound($major),)?)*
                    _ => Versions::ALL,
                }
            }
        }
    };
}

impl CallingConvention {
    /// Returns the convention numbered `code`, or `None` if `code` exceeds 1023.
    pub fn from_code(code: u64) -> Option<Self> {
        (code < 1024).then_some(Self(code as u16))
    }

    /// Returns the convention's number, which is the same in text and bitcode.
    pub const fn code(self) -> u64 {
        self.0 as u64
    }
}

conventions! {
    C = "ccc", 0;
    FAST = "fastcc", 8;
    COLD = "coldcc", 9;
    GHC = "ghccc", 10;
    WEBKIT_JS = "webkit_jscc", 12, until(17);
    ANY_REG = "anyregcc", 13;
    PRESERVE_MOST = "preserve_mostcc", 14;
    PRESERVE_ALL = "preserve_allcc", 15;
    SWIFT = "swiftcc", 16;
    CXX_FAST_TLS = "cxx_fast_tlscc", 17;
    TAIL = "tailcc", 18;
    CFGUARD_CHECK = "cfguard_checkcc", 19;
    SWIFT_TAIL = "swifttailcc", 20;
    PRESERVE_NONE = "preserve_nonecc", 21, since(19);
    X86_STDCALL = "x86_stdcallcc", 64;
    X86_FASTCALL = "x86_fastcallcc", 65;
    ARM_APCS = "arm_apcscc", 66;
    ARM_AAPCS = "arm_aapcscc", 67;
    ARM_AAPCS_VFP = "arm_aapcs_vfpcc", 68;
    MSP430_INTERRUPT = "msp430_intrcc", 69;
    X86_THISCALL = "x86_thiscallcc", 70;
    PTX_KERNEL = "ptx_kernel", 71;
    PTX_DEVICE = "ptx_device", 72;
    SPIR_FUNC = "spir_func", 75;
    SPIR_KERNEL = "spir_kernel", 76;
    INTEL_OCL_BI = "intel_ocl_bicc", 77;
    X86_64_SYSV = "x86_64_sysvcc", 78;
    WIN64 = "win64cc", 79;
    X86_VECTORCALL = "x86_vectorcallcc", 80;
    HHVM = "hhvmcc", 81;
    HHVM_C = "hhvm_ccc", 82;
    X86_INTERRUPT = "x86_intrcc", 83;
    AVR_INTERRUPT = "avr_intrcc", 84;
    AVR_SIGNAL = "avr_signalcc", 85;
    AMDGPU_VS = "amdgpu_vs", 87;
    AMDGPU_GS = "amdgpu_gs", 88;
    AMDGPU_PS = "amdgpu_ps", 89;
    AMDGPU_CS = "amdgpu_cs", 90;
    AMDGPU_KERNEL = "amdgpu_kernel", 91;
    X86_REGCALL = "x86_regcallcc", 92;
    AMDGPU_HS = "amdgpu_hs", 93;
    AMDGPU_LS = "amdgpu_ls", 95;
    AMDGPU_ES = "amdgpu_es", 96;
    AARCH64_VECTOR = "aarch64_vector_pcs", 97;
    AARCH64_SVE_VECTOR = "aarch64_sve_vector_pcs", 98;
    AMDGPU_GFX = "amdgpu_gfx", 100;
    AARCH64_SME_FROM_X0 = "aarch64_sme_preservemost_from_x0", 102, since(16);
    AARCH64_SME_FROM_X2 = "aarch64_sme_preservemost_from_x2", 103, since(16);
    AMDGPU_CS_CHAIN = "amdgpu_cs_chain", 104, since(17);
    AMDGPU_CS_CHAIN_PRESERVE = "amdgpu_cs_chain_preserve", 105, since(17);
    M68K_RTD = "m68k_rtdcc", 106, since(18);
    GRAAL = "graalcc", 107, since(18);
    RISCV_VECTOR = "riscv_vector_cc", 110, since(19);
    AARCH64_SME_FROM_X1 = "aarch64_sme_preservemost_from_x1", 111, since(19);
    RISCV_VLS_32 = "riscv_vls_cc(32)", 112, since(21);
    RISCV_VLS_64 = "riscv_vls_cc(64)", 113, since(21);
    RISCV_VLS_128 = "riscv_vls_cc(128)", 114, since(21);
    RISCV_VLS_256 = "riscv_vls_cc(256)", 115, since(21);
    RISCV_VLS_512 = "riscv_vls_cc(512)", 116, since(21);
    RISCV_VLS_1024 = "riscv_vls_cc(1024)", 117, since(21);
    RISCV_VLS_2048 = "riscv_vls_cc(2048)", 118, since(21);
    RISCV_VLS_4096 = "riscv_vls_cc(4096)", 119, since(21);
    RISCV_VLS_8192 = "riscv_vls_cc(8192)", 120, since(21);
    RISCV_VLS_16384 = "riscv_vls_cc(16384)", 121, since(21);
    RISCV_VLS_32768 = "riscv_vls_cc(32768)", 122, since(21);
    RISCV_VLS_65536 = "riscv_vls_cc(65536)", 123, since(21);
    AMDGPU_GFX_WHOLE_WAVE = "amdgpu_gfx_whole_wave", 124, since(22);
    CHERIOT_COMPARTMENT_CALL = "cheriot_compartmentcallcc", 125, since(22);
    CHERIOT_COMPARTMENT_CALLEE = "cheriot_compartmentcalleecc", 126, since(22);
    CHERIOT_LIBRARY_CALL = "cheriot_librarycallcc", 127, since(22);
}
