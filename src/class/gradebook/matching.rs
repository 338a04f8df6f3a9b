//! Whom in the gradebook a submission is from. Where that is not certain, it is from nobody.
//!
//! | a submission with | matches |
//! |---|---|
//! | the name of a Moodle group | each member of that group |
//! | an id and a name | the student with that id, if the name agrees |
//! | an id and a name that is nobody's, if most of a Canvas download is like that | the student with that id, for their group. Canvas gives the others the mark on import |
//! | only an id | that student number, login or address, but not the course system's own number |
//! | no id | the student whose number or login is in its name, or whose whole name it is |

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::export::Member;
use crate::class::reports::without_extension;
use crate::submission::entry::Person;
use crate::submission::subject::Student;

/// The members, filed so that finding one does not take a look at them all.
pub(super) struct Directory<'a> {
    members: &'a [Member],
    /// Each key with a member's place, sorted.
    keys: Vec<(String, usize)>,
}

impl<'a> Directory<'a> {
    /// Each is filed under their ids, their team, their whole name and the rarest word of it.
    pub fn new(members: &'a [Member]) -> Self {
        let name = |member: &Member| words(member.name.as_deref().unwrap_or_default());
        let mut bearers: HashMap<String, usize> = HashMap::new();
        members.iter().flat_map(name).for_each(|word| *bearers.entry(word).or_default() += 1);

        let mut all = Vec::new();
        for (place, member) in members.iter().enumerate() {
            let mut keys = vec![member.number.clone(), name(member).concat()];
            keys.extend(name(member).into_iter().min_by_key(|word| bearers[word]));
            keys.extend(member.team.as_deref().map(|team| words(team).concat()));
            keys.extend(member.other_ids.iter().cloned());
            all.extend(keys.into_iter().filter(|key| !key.is_empty()).map(|key| (key, place)));
        }
        all.sort_unstable();
        Self { members, keys: all }
    }

    /// Those who are filed under `text` or one of its words, and are meant.
    fn find(&self, text: &str, is_meant: impl Fn(&Member) -> bool) -> Vec<usize> {
        let mut filed = BTreeSet::new();
        for key in [words(text), vec![words(text).concat(), text.to_lowercase()]].concat() {
            let from = &self.keys[self.keys.partition_point(|(other, _)| *other < key)..];
            filed.extend(
                from.iter().take_while(|(other, _)| *other == key).map(|&(_, place)| place),
            );
        }
        filed.into_iter().filter(|&place| is_meant(&self.members[place])).collect()
    }

    /// The places of one student, of a whole team, or of nobody.
    pub fn authors(&self, student: &Student) -> Vec<usize> {
        let Person { name, id, .. } = &student.person;
        let entry = student.label.rsplit('/').next().unwrap_or_default();
        let title = without_extension(name.as_deref().unwrap_or(entry));

        // A team's number is its group's id, which may also be some participant's.
        let team = self
            .find(title, |member| member.team.as_ref().is_some_and(|team| are_equal(team, title)));
        if let Some(&first) = team.first() {
            let is_one_team =
                team.iter().all(|&place| self.members[place].team == self.members[first].team);
            return if is_one_team { team } else { Vec::new() };
        }

        let found = match id {
            Some(id) => self.find(id, |member| {
                let has_other_id = member.other_ids.contains(&id.to_lowercase());
                match name {
                    Some(name) => {
                        (has_other_id || member.number == *id) && may_be_called(member, name)
                    }
                    // With no name to check it against, a number may be a seat number that equals
                    // the course system's own by chance. So only the school's id counts.
                    None => has_other_id,
                }
            }),
            None => self.named_in(title),
        };
        if found.len() == 1 { found } else { Vec::new() }
    }

    fn named_in(&self, title: &str) -> Vec<usize> {
        let parts = words(title);
        let is_in_title = |id: &String| parts.contains(id) || *id == title.to_lowercase();
        let mut by_id = self.find(title, |member| member.other_ids.iter().any(is_in_title));
        if by_id.is_empty() {
            return self.find(title, |member| is_called(member, title));
        }
        // The id decides, since the rest of the title may only name the task. But if the title
        // names another student, the two disagree and nobody matches.
        let named = self
            .find(title, |member| member.name.as_ref().is_some_and(|name| is_within(name, title)));
        by_id.retain(|place| named.is_empty() || named.contains(place));
        by_id
    }

    /// The member with the submission's id, if its name is nobody's and so may be a group's.
    pub fn representative(&self, student: &Student) -> Option<usize> {
        let (name, id) = (student.person.name.as_ref()?, student.person.id.as_ref()?);
        let place = *self.find(id, |member| member.number == *id).first()?;
        let is_nobodys = !may_be_called(&self.members[place], name)
            && self.find(name, |member| is_called(member, name)).is_empty();
        is_nobodys.then_some(place)
    }
}

/// Strict, since the name is all that there is to go by.
fn is_called(member: &Member, name: &str) -> bool {
    let has_same_words = |own: &str| is_within(own, name) && is_within(name, own);
    member.name.as_ref().is_some_and(|own| are_equal(own, name) || has_same_words(own))
}

/// Lenient, since the id already fits. Canvas runs a name's words together, and sites order them
/// in their own ways.
fn may_be_called(member: &Member, name: &str) -> bool {
    let sorted = |name: &str| {
        let mut letters = Vec::from_iter(words(name).concat().chars());
        letters.sort_unstable();
        letters
    };
    let fits =
        |own: &String| sorted(own) == sorted(name) || is_within(own, name) || is_within(name, own);
    member.name.iter().chain(&member.stand_in).any(fits)
}

/// Apart from case, spaces and punctuation, which a file's name may have lost.
fn are_equal(one: &str, other: &str) -> bool {
    let letters = words(one).concat();
    !letters.is_empty() && letters == words(other).concat()
}

fn is_within(part: &str, whole: &str) -> bool {
    let [part, whole] = [part, whole].map(|name| BTreeSet::from_iter(words(name)));
    !part.is_empty() && part.is_subset(&whole)
}

fn words(name: &str) -> Vec<String> {
    let name = name.nfc().collect::<String>().to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::submission::attempts::Attempts;
    use crate::submission::layout::Naming;

    fn member(number: &str, name: &str, other_id: &str, team: &str) -> Member {
        Member {
            name: Some(name.to_owned()),
            number: number.to_owned(),
            stand_in: Some("Participant".to_owned()),
            other_ids: vec![other_id.to_owned()],
            team: Some(team.to_owned()),
            ..Member::default()
        }
    }

    /// `submission` is a label, or a name and an id with a bar between them.
    fn authors_of(submission: &str) -> Vec<usize> {
        let members = [
            member("7", "Lee, Ann", "02601", "Team A"),
            member("8", "학생가", "02602", "Team A"),
            member("9", "학생나", "02603", "Team B"),
            member("10", "학생나", "s_4", "Team B"),
        ];
        let (name, id) = submission.split_once('|').unwrap_or_default();
        let [name, id] = [name, id].map(|part| (!part.is_empty()).then(|| part.to_owned()));
        let student = Student {
            label: submission.to_owned(),
            person: Person { name, id, is_late: None },
            attempts: Attempts { count: 1, is_ordered: true },
            naming: Naming::Pattern,
        };
        Directory::new(&members).authors(&student)
    }

    #[test]
    fn an_id_counts_if_the_name_agrees() {
        for submission in ["leeann|7", "Ann Lee|7", "s1 Ann Lee|7", "Participant|7", "|02601"] {
            assert_eq!(authors_of(submission), [0], "{submission}");
        }
        for submission in ["Bob Lee|7", "Team C|7", "Ann Lee|70", "|2601", "|7"] {
            assert_eq!(authors_of(submission), [0; 0], "{submission}");
        }
    }

    #[test]
    fn a_team_is_its_members_whatever_its_number() {
        assert_eq!([authors_of("Team B|7"), authors_of("Team A|")], [[2, 3], [0, 1]]);
    }

    #[test]
    fn a_plain_entry_needs_an_id_in_it_or_to_be_one_students_whole_name() {
        for (entry, author) in [
            ("ann_lee.c", 0),
            ("A/학생가", 1),
            ("hw_02603_학생나.c", 2),
            ("s_4", 3),
            ("학생가.c|", 1),
        ] {
            assert_eq!(authors_of(entry), [author], "{entry}");
        }
        for entry in ["ann.c", "7.c", "학생나.c", "가학생", "02601_학생가.c", "02699_학생가.c"]
        {
            assert_eq!(authors_of(entry), [0; 0], "{entry}");
        }
    }
}
