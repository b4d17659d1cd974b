//! The findings of the texts, pictures and boxes that flow, which come straight from the last pass.

use escena_lang::scene::flow::{Content, Drawn, Item, PAGE};

use super::Surveyor;
use super::finding::{Finding, SeenCopy, SeenPiece, Verdict, Visibility};
use crate::stage::{Stage, causes};
use crate::words::Remark;

impl Surveyor<'_> {
    pub(super) fn findings_of_flow(&self, stage: &mut Stage) -> Vec<Finding> {
        let scene = stage.scene.clone();
        let mut findings = Vec::new();
        for item in scene.flow.iter().flat_map(|flow| &flow.items) {
            let Content::Drawn(drawn) = &item.content else { continue };
            let mut finding = Finding::new(item.span, PAGE, stage.spaces[PAGE].rect, drawn.family);
            finding.list = self.pictures[PAGE].flow.list.clone();
            for (copy, shown) in self.flow.shown_copies().filter(|shown| shown.span == item.span).enumerate() {
                finding.pieces.push(SeenPiece { copy, draws: shown.draws.clone(), distance: shown.draws.len() as f64 });
                finding.seen.push(SeenCopy { value: shown.value, draws: shown.draws });
            }
            finding.copies = finding.seen.len();
            findings.push(if finding.copies > 0 {
                finding
            } else {
                finding.judged(self.why_not_flowing(stage, item, drawn))
            });
        }
        findings
    }

    fn why_not_flowing(&self, stage: &mut Stage, item: &Item, drawn: &Drawn) -> Verdict {
        let scene = stage.scene.clone();
        let (visibility, remark) = match (item.screen.zip(scene.screens.as_ref()), drawn.draw_if) {
            (Some((own, screens)), _) if own != stage.screen => {
                let [own, shown] = [own, stage.screen].map(|number| screens.ids[number].to_string());
                (Visibility::Hidden, Remark::OnOtherScreen { own, shown })
            }
            (_, Some(condition)) if !stage.vm.holds(Some(condition)).unwrap_or(true) => {
                let condition = causes::with_values(stage, condition, self.language);
                (Visibility::Hidden, Remark::ConditionIsFalse { condition })
            }
            _ if item.parent.is_some() => (Visibility::Hidden, Remark::EmptyOrBoxHidden),
            _ => (Visibility::Empty, Remark::NothingToDraw),
        };
        Verdict { visibility, reason: remark.words(self.language) }
    }
}
