"""A small invented catalog, and a short way to write its plans."""

import ast
import json

from tieout.plans.afac.program import read_program

STOCKS = ["青松银行", "白鹭科技", "赤峰电力", "蓝鲸食品", "金穗农业", "紫藤医药"]
FUNDS = [
    "远山智选先锋混合型证券投资基金A类",
    "远山智选先锋混合型证券投资基金C类",
    "远山稳健回报债券型证券投资基金A类",
    "长河消费升级股票型证券投资基金A类",
    "长河消费升级股票型证券投资基金C类",
]
FIELDS = {
    "股票查询": {"代码": 1, "开盘价": 2, "收盘价": 2, "最高价": 2, "总市值": 1},
    "基金查询": {"代码": 1, "近期收益率": 2, "申购费率": 1, "基金经理": 1, "基金经理从业年限": 1},
    "条件选股": {"开盘价": 3, "收盘价": 3, "涨跌幅": 3, "总市值": 2},
}
SIGNS = {
    ast.Add: ("数值计算", "加法计算"),
    ast.Sub: ("数值计算", "减法计算"),
    ast.Mult: ("数值计算", "乘法计算"),
    ast.Div: ("数值计算", "除法计算"),
    ast.BitAnd: ("逻辑运算", "与运算"),
    ast.BitOr: ("逻辑运算", "或运算"),
}


def label(formula, product=None):
    """`收盘价("今日") * 100, 总市值()` of a product, or with none a screen: `总市值("大于", 5) & ...`."""
    tool = "条件选股" if product is None else "基金查询" if "基金" in product else "股票查询"
    calls = []

    def call(tool, api, *operands):
        made = {"tool_name": tool, "api_name": api, "required_parameters": list(operands)}
        if made not in calls:
            calls.append(made)
        return f"api_{calls.index(made)}的结果"

    def walk(node):
        if isinstance(node, ast.BinOp):
            return call(*SIGNS[type(node.op)], walk(node.left), walk(node.right))
        if not isinstance(node, ast.Call):
            return str(ast.literal_eval(node))
        subject = [] if product is None else [call(tool, "查询代码", [product])]
        if node.func.id == "基金经理从业年限":
            subject = [call(tool, "查询基金经理", *subject)]
        return call(tool, f"查询{node.func.id}", *subject, *map(walk, node.args))

    results = [walk(each) for each in ast.parse(f"[{formula}]", mode="eval").body.elts]
    return {"relevant APIs": [{"api_id": str(n), **each} for n, each in enumerate(calls)], "result": results}


def program(formula, product=None):
    return read_program(label(formula, product))


def apis():
    for tool, fields in FIELDS.items():
        for field, arity in fields.items():
            required = ["运算符" if tool == "条件选股" else "列表", "值", "时间"][:arity]
            yield {"tool_name": tool, "api_name": f"查询{field}", "parameters": {"required": required}}
    for tool, api in SIGNS.values():
        # The definitions spell the logical APIs otherwise than the labels do.
        tool, api = tool.replace("运算", "计算"), api.replace("运算", "计算")
        yield {"tool_name": tool, "api_name": api, "parameters": {"required": ["甲", "乙"]}}


def pairs():
    days = [("今天", "今日"), ("昨天", "昨日"), ("上周", "上周")]
    spans = [("一年", "1年"), ("三个月", "3个月"), ("半年", "6个月"), ("三年", "3年")]
    for n, stock in enumerate(STOCKS[:5]):
        (said, day), field, count = days[n % 3], ["开盘价", "收盘价", "最高价"][(n + n // 3) % 3], 100 * (n + 3)
        yield f"{stock}{said}的{field}是多少", label(f"{field}('{day}')", stock)
        yield f"请问{stock[:2]}的总市值和{said}的{field}分别是多少", label(f"总市值(), {field}('{day}')", stock)
        yield (
            f"我昨天买了{count}股{stock}，今天卖出能赚多少钱",
            label(f"(收盘价('今日') - 收盘价('昨日')) * {count}", stock),
        )
        yield (
            f"{said}{field.replace('最高', '收盘')}高于{n + 5}元的股票有哪些",
            label(f"{field.replace('最高', '收盘')}('大于', {n + 5.0}, '{day}')"),
        )
        yield (
            f"{said}涨跌幅是{n + 1}%或者总市值低于{n + 2}亿元的股票有哪些",
            label(f"涨跌幅('等于', 0.0{n + 1}, '{day}') | 总市值('小于', {n + 2}00000000.0)"),
        )
        yield (
            f"哪些股票总市值高于{n + 7}亿元并且{said}开盘价低于{n + 11}元",
            label(f"总市值('大于', {n + 7}00000000.0) & 开盘价('小于', {n + 11.0}, '{day}')"),
        )
    for n, fund in enumerate(FUNDS[1:]):
        short, (first, early), (second, late) = fund[:6] + fund[-2], spans[n], spans[(n + 1) % 4]
        yield f"{short}基金的申购费率是多少", label("申购费率()", fund)
        yield f"{short}的基金经理从业多少年了", label("基金经理从业年限()", fund)
        yield f"我{first}前买了{n + 4}000元{short}基金，赚了多少", label(f"近期收益率('{early}') * {n + 4}000", fund)
        yield (
            f"我{first}前买了{n + 5}00元{short}基金，{second}前又追加了{n + 6}000元，现在总的收益是多少",
            label(f"近期收益率('{early}') * {n + 5}00 + 近期收益率('{late}') * {n + 6}000", fund),
        )


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
    return path


def write_catalog(folder):
    folder.mkdir(parents=True)
    (folder / "apis.json").write_text(json.dumps(list(apis()), ensure_ascii=False), encoding="utf-8")
    (folder / "stock_names.txt").write_text("\n".join(STOCKS), encoding="utf-8")
    (folder / "fund_names.txt").write_text("\n".join(FUNDS), encoding="utf-8")
    write_rows(folder / "train.jsonl", ({"query": question, "label": plan} for question, plan in pairs()))
    return folder
