//! The dialect of each language that has a search for a fix.

mod c_family;
mod java;
mod javascript;
mod python;

pub(super) use c_family::{C, CPP};
pub(super) use java::JAVA;
pub(super) use javascript::JAVASCRIPT;
pub(super) use python::PYTHON;

#[cfg(test)]
mod tests {
    use crate::language::LANGUAGES;
    use crate::language::syntax::template::Template;

    #[test]
    fn every_kind_field_and_example_is_in_its_grammar() {
        for language in LANGUAGES {
            let Some(dialect) = language.dialect() else { continue };
            let (grammar, kinds) = (language.profile().grammar, &dialect.kinds);
            let placed = [kinds.bindings, kinds.sizes].concat();
            let parents: Vec<_> = placed.iter().map(|&(kind, _)| kind).collect();
            let named = [
                kinds.blocks,
                kinds.loops,
                kinds.functions,
                kinds.classes,
                kinds.declarations,
                kinds.imports,
                kinds.assignments,
                kinds.subscripts,
                kinds.lists,
                kinds.patterns,
                &parents,
            ];
            for kind in named.concat() {
                assert_ne!(grammar().id_for_node_kind(kind, true), 0, "{language:?} has no {kind}");
            }
            for (_, field) in placed {
                assert!(
                    field.is_empty() || grammar().field_id_for_name(field).is_some(),
                    "{field}"
                );
            }
            for (example, _) in
                [dialect.slips, dialect.guards, dialect.implied, dialect.prompts].concat()
            {
                assert!(
                    Template::new(grammar, dialect.context, example).is_some(),
                    "{language:?}: {example}"
                );
            }
        }
    }
}
