//! What a pupil is told of an answer that is sent back.

use escena_lang::algebra::Doubt;

use crate::words::Label;

/// A friendly sentence on what to correct.
pub fn advice(doubt: Doubt, has_decimal_comma: bool) -> Option<Label> {
    let decimal_symbol = if has_decimal_comma { ',' } else { '.' };
    Some(match doubt {
        Doubt::Empty => return None,
        Doubt::TooLong => Label::AnswerTooLong,
        Doubt::Words => Label::AnswerInWords,
        Doubt::StrangeSign(sign) => Label::StrangeSign { sign },
        Doubt::BadNumber => Label::CheckTheNumber,
        Doubt::NumbersSideBySide => Label::SignBetweenNumbers,
        Doubt::NumberAfterLetter { letter, number } => Label::PowerOrProduct { letter, number },
        Doubt::MissingAfter(sign) => Label::MissingAfter { sign },
        Doubt::MissingBefore(sign) => Label::MissingBefore { sign },
        Doubt::Unclosed => Label::CloseTheBracket,
        Doubt::Unopened => Label::OpenTheBracket,
        Doubt::ClosedAtInfinity => Label::OpenAtInfinity,
        Doubt::UnclearPeriod => Label::ShowThePeriod { decimal_symbol },
        Doubt::ThousandsOrDecimals => Label::ThousandsOrDecimals { decimal_symbol },
        Doubt::OneNumberOrTwo => Label::OneNumberOrTwo { decimal_symbol },
        Doubt::PointOrProduct => Label::PointOrProduct,
        Doubt::MissingPowerSign => Label::MissingPowerSign,
        Doubt::AndOrOr => Label::AndOrOr,
        Doubt::StrangeLetter(letter) => Label::StrangeLetter { letter },
        Doubt::NeedlessUnit => Label::LeaveOutTheUnit,
        Doubt::MissingUnit => Label::AddTheUnit,
        Doubt::OtherUnit => Label::CheckTheUnit,
        Doubt::Unsolved => Label::FinishSolving,
        Doubt::Unfinished => Label::FinishTheAnswer,
        Doubt::FalseStep => Label::OnlyTheResult,
        Doubt::UnnamedValues => Label::NameEachValue,
        Doubt::NeedsNumber => Label::WriteANumber,
        Doubt::NeedsExpression => Label::WriteTheResultAlone,
        Doubt::NeedsRelation => Label::WriteBothSides,
        Doubt::NeedsRatio => Label::WriteARatio,
        Doubt::NeedsBrackets => Label::WriteInBrackets,
        Doubt::NeedsInterval => Label::WriteAnInterval,
    })
}
