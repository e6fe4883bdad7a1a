//! Reads `call`, `invoke`, `callbr` and operand bundle records.

use irgraft_ir::{
    Bundle, CallProperties, CallingConvention, Flags, InstDescriptor, InstProperties, Opcode, Type, Value,
};

use super::function::BodyReader;
use super::module_state::{decode_code, entry};
use crate::codes::call::*;
use crate::codes::function::METADATA_INPUT;
use crate::error::Result;
use crate::flags;
use crate::stream::Fields;

impl BodyReader<'_> {
    /// Reads an operand of type `metadata`, whose id is relative like a value id.
    #[inline]
    fn read_metadata_operand(&mut self, fields: &mut Fields<'_>) -> Result<Value> {
        self.metadata.operand(self.values.relative_id(fields)?.into(), &mut self.values)
    }

    pub fn read_bundle(&mut self, fields: &mut Fields<'_>) -> Result<()> {
        let (tag, start) =
            (entry(&self.state.ids.bundle_tags, fields.next()?, "bundle tag")?, self.bundle_inputs.len());
        while let Some(&first) = fields.0.first() {
            let input = match first {
                METADATA_INPUT => fields.next().and_then(|_| self.read_metadata_operand(fields))?,
                _ => self.values.typed(fields)?.0,
            };
            self.bundle_inputs.push(input);
        }
        self.bundles.push(Bundle { tag, len: (self.bundle_inputs.len() - start) as u32 });
        Ok(())
    }

    #[inline(never)]
    pub fn read_call(&mut self, opcode: Opcode, fields: &mut Fields<'_>) -> Result<()> {
        let (attributes, word) = (self.state.ids.attribute_list(fields.next()?)?, fields.next()?);
        let (convention, explicit_type) =
            if opcode == Opcode::Invoke { (word, INVOKE_EXPLICIT_TYPE) } else { (word >> 1, EXPLICIT_TYPE) };
        if word & explicit_type == 0 || word >= 2 * HAS_FLAGS {
            return Err(unsupported!("`{opcode}` has unknown calling convention flags {word:#x}"));
        }
        let convention = decode_code(convention & CONVENTION, CallingConvention::from_code, "calling convention")?;
        let mut flags = Flags::NONE;
        let successors: [&[u64]; 2] = match opcode {
            Opcode::Invoke => [fields.take(2)?, &[]],
            Opcode::CallBr => [fields.take(1)?, fields.next().and_then(|count| fields.take(count))?],
            _ => {
                // The last matching marker applies, since `musttail` also sets the bit of `tail`.
                flags = TAIL_BITS.iter().rfind(|marker| word & marker.1 != 0).map_or(flags, |marker| marker.0);
                if word & HAS_FLAGS != 0 {
                    flags |= flags::decode(opcode, fields.next()?)?;
                }
                [&[], &[]]
            }
        };

        let (ty, context) = (self.read_type(fields)?, self.state.context);
        let signature = context
            .signature(ty)
            .ok_or_else(|| malformed!("`{opcode}` expects a function type, found `{}`", context.display_type(ty)))?;
        let (callee, _) = self.values.typed(fields)?;
        for &param in signature.params {
            match param {
                Type::LABEL => self.push_block(fields.next()?)?,
                Type::METADATA => self.read_metadata_operand(fields).map(|argument| self.operands.push(argument))?,
                _ => self.push_untyped(fields, param)?,
            }
        }
        ensure!(
            signature.variadic || fields.is_empty(),
            "`{opcode}` has more arguments than the {} parameters of its type",
            signature.params.len()
        );
        while !fields.is_empty() {
            self.push_typed(fields)?;
        }
        let arg_count = self.operands.len() as u32;
        self.operands.append(&mut self.bundle_inputs);
        successors.into_iter().flatten().try_for_each(|&block| self.push_block(block))?;
        self.operands.push(callee);

        let properties = InstProperties::Call(CallProperties {
            signature: ty,
            attributes,
            convention,
            arg_count,
            bundles: &self.bundles,
        });
        self.values.define(InstDescriptor { opcode, ty: signature.result, flags, properties }, &self.operands)?;
        self.bundles.clear();
        Ok(())
    }
}
