//! The syntax of a list of passes, as for `opt`: `name<key=value;flag>,name`.

/// One element of a pass list.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Invocation<'a> {
    pub name: &'a str,
    pub settings: Vec<Setting>,
    /// The source text of the element, which parses to an equal `Invocation`.
    pub text: &'a str,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Setting {
    pub key: String,
    pub value: Option<String>,
}

struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn eat(&mut self, punctuation: char) -> bool {
        self.0.trim_start().strip_prefix(punctuation).map(|rest| self.0 = rest).is_some()
    }

    fn take_until(&mut self, delimiters: &[char]) -> &'a str {
        let (word, rest) = self.0.split_at(self.0.find(delimiters).unwrap_or(self.0.len()));
        self.0 = rest;
        word.trim()
    }

    /// Parses a value after its opening quote. Only `\"` and `\\` are escapes, so other backslashes reach the pass.
    fn parse_quoted_value(&mut self) -> Result<String, String> {
        let (mut value, mut chars) = (String::new(), self.0.chars());
        loop {
            match chars.next().ok_or("a quoted option value is missing its closing `\"`")? {
                '"' => break,
                '\\' if chars.as_str().starts_with(['"', '\\']) => value.extend(chars.next()),
                other => value.push(other),
            }
        }
        self.0 = chars.as_str();
        Ok(value)
    }

    fn parse_settings(&mut self, pass: &str) -> Result<Vec<Setting>, String> {
        let mut settings = Vec::new();
        while !self.eat('>') {
            let key = self.take_until(&['=', ';', '>', ',', '<']).to_owned();
            let value = match self.eat('=') {
                true if self.eat('"') => Some(self.parse_quoted_value()?),
                true => Some(self.take_until(&[';', '>', ',']).to_owned()),
                false => None,
            };
            match self.0.trim_start().chars().next() {
                None => return Err(format!("the options of `{pass}` are missing their closing `>`")),
                Some(';' | '>') if !key.is_empty() => self.eat(';'),
                Some(';' | '>') => return Err(format!("an option of `{pass}` has no name")),
                Some(other) => {
                    return Err(format!(
                        "unexpected `{other}` in the options of `{pass}`; `;` goes between options, and double quotes \
                         around a value that contains `;`, `,` or `>`"
                    ));
                }
            };
            settings.push(Setting { key, value });
        }
        Ok(settings)
    }
}

/// Checks that `name`, which is that of a pass or an option according to `kind`, can be written in a pass list.
pub(crate) fn check_name(kind: &str, name: &str) -> Result<(), String> {
    if name.is_empty() || name.trim() != name || name.contains(['<', '>', ',', ';', '=']) {
        return Err(format!(
            "invalid {kind} name `{name}`: it must be non-empty, without `<>,;=` or surrounding spaces"
        ));
    }
    Ok(())
}

pub(crate) fn parse_pass_list(list: &str) -> Result<Vec<Invocation<'_>>, String> {
    let (mut cursor, mut invocations) = (Cursor(list), Vec::new());
    loop {
        let start = cursor.0;
        let name = cursor.take_until(&['<', ',']);
        if name.is_empty() {
            return Err(format!("a pass name is missing in `{list}`"));
        }
        let settings = if cursor.eat('<') { cursor.parse_settings(name)? } else { Vec::new() };
        invocations.push(Invocation { name, settings, text: start[..start.len() - cursor.0.len()].trim() });
        match cursor.0.trim() {
            "" => return Ok(invocations),
            _ if cursor.eat(',') => {}
            rest => {
                return Err(format!(
                    "unexpected `{rest}` after the options of `{name}`; `,` goes between passes, and double quotes \
                     around a value that contains `>`"
                ));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::parse_pass_list;

    #[test]
    fn parser_reads_flags_values_and_quotes() {
        let list = parse_pass_list(r#" a , b< x=1 2; flag ;q="u;v,w>\"\\\n"; e= >,c<>"#).unwrap();
        assert_eq!(list.iter().map(|pass| pass.name).collect::<Vec<_>>(), ["a", "b", "c"]);
        let settings: Vec<_> = list[1].settings.iter().map(|s| (s.key.as_str(), s.value.as_deref())).collect();
        assert_eq!(settings, [("x", Some("1 2")), ("flag", None), ("q", Some(r#"u;v,w>"\\n"#)), ("e", Some(""))]);
        assert_eq!(parse_pass_list(list[1].text).unwrap()[0], list[1]);
    }

    #[test]
    fn parser_names_the_cause_of_each_error() {
        for (list, cause) in [
            ("", "name is missing"),
            ("a,", "name is missing"),
            ("a<x", "closing `>`"),
            ("a<x=\"1>", "closing `\"`"),
            ("a<x=1,y=2>", "unexpected `,`"),
            ("a<=1>", "has no name"),
            ("a<t=<2 x i8>>", "unexpected `>`"),
        ] {
            assert!(parse_pass_list(list).unwrap_err().contains(cause), "{list}");
        }
    }
}
