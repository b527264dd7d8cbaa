from tieout.team.evidence import Finding


class Auditor:
    name = "Auditor"
    description = "Says whether every figure of the plan could be computed."
    needs = (("Analyst",),)

    def task(self, plan, evidence):
        return "Check the plan's figures." if plan else None

    def work(self, instruction, evidence):
        text = "Some figures are missing." if evidence.outcome.failures else "No figure is missing."
        evidence.findings.append(Finding(text, rests_on=()))
        return text


def hire(means):
    return Auditor()
