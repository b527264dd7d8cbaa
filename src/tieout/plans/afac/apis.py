"""What each API of the format is in tieout: a field, or an operation."""

from dataclasses import dataclass
from typing import Literal

from tieout.market.stats import Stat

Kind = Literal["stock", "fund"]

LOOK_UP: dict[Kind, str] = {"stock": "股票查询", "fund": "基金查询"}
SCREEN: dict[Kind, str] = {"stock": "条件选股", "fund": "条件选基"}
ARITHMETIC_TOOL, LOGIC_TOOL = "数值计算", "逻辑运算"
ARITHMETIC = {"加法计算": "add", "减法计算": "subtract", "乘法计算": "multiply", "除法计算": "divide"}
LOGIC = {"与运算": "all_of", "或运算": "any_of"}
COMPARISONS = {"等于": "=", "大于": ">", "小于": "<", "不等于": "!=", "大于等于": ">=", "小于等于": "<=", "包含": "="}


@dataclass(frozen=True, slots=True)
class Api:
    name: str
    """Without the 查询 that starts every one."""
    field: str
    timed: Literal["no", "yes", "year"] = "no"
    """Whether it takes a period; `year` takes only a past calendar year."""
    stat: Stat | None = None
    years: int = 0
    """The period that its name fixes."""
    of_manager: bool = False
    """A look-up takes the result of 查询基金经理 in place of a code."""
    only: Literal["look-up", "screen", None] = None
    band: str = ""
    """The field that a screen tests where it gives a description, such as 规模适中, and not a number."""
    in_percent: bool = False
    """A screen gives 2.94 for 2.94%."""


def _plain(pairs: str, timed: Literal["no", "yes"] = "no") -> list[Api]:
    return [Api(name, field, timed) for name, field in (pair.split("=") for pair in pairs.split())]


_STOCKS = [
    *_plain(
        """
        代码=symbol 当前价=close 换手率=turnover_rate 振幅=amplitude 每股收益=basic_eps 每股收益ttm=trailing_eps
        静态市盈率=static_pe 市盈率ttm=pe 总市值=market_value 流通市值=float_value 总股本=shares_outstanding
        流通股本=float_shares 每股净资产=book_value_per_share 毛利率=gross_margin 净利率=net_margin 净利润=net_income
        营业收入=revenue 投资收入=investment_income 营业利润=operating_income 扣非净利润=recurring_net_income
        流动资产=current_assets 总资产=assets 短期负债=current_liabilities 总负债=liabilities 股东权益=equity
        净经营性现金流=operating_cash_flow 净投资性现金流=investing_cash_flow 净融资性现金流=financing_cash_flow
        高管名称=executives
        """
    ),
    *_plain(
        """
        最高价=high 最低价=low 收盘价=close 成交量=volume 成交额=turnover 涨停价=limit_up 跌停价=limit_down
        涨跌幅=price_return 主力资金流入=main_inflow 主力资金流出=main_outflow 主力资金净流入=main_net_inflow
        总流入=inflow 总流出=outflow
        """,
        "yes",
    ),
    Api("开盘价", "open", "yes", "first"),
    Api("涨跌额", "close", "yes", "change"),
    Api("净利润同比增长", "net_income", stat="growth"),
    Api("营收同比增长", "revenue", stat="growth"),
    Api("营业利润同比增长", "operating_income", stat="growth"),
    Api("净资产收益率", "return_on_equity", in_percent=True),
    Api("每股经营性现金流", "cash_flow_per_share", only="look-up"),
    Api("每股经营性现资金流", "cash_flow_per_share", only="screen"),
    Api("银行资本充足率", "capital_adequacy", only="look-up"),
]

_FUNDS = [
    *_plain(
        """
        代码=symbol 类型=fund_type 晨星评级=morningstar_rating 蚂蚁评级=ant_rating 蚂蚁金选标识=ant_selection
        开放类型=opening_type 申购状态=purchase_status 赎回状态=redemption_status 风险等级=risk_level 基金经理=manager
        基金公司=fund_company 持股估值=holding_valuation 持股集中度=holding_concentration 持股热门度=holding_popularity
        持股换手率=holding_turnover 机构占比=institutional_share 单一持有人占比=largest_holder_share
        重仓股票=top_holdings 重仓行业=top_industries 持仓风格=holding_style 基金公司是否自购=company_stake
        是否可投沪港深=stock_connect 基金事后分类=realised_category 基金资产打分=asset_score 基金募集类型=offering_type
        投组区域=fund_region 投资市场=fund_market 板块=fund_theme 行业=fund_industry 聚类行业=industry_cluster
        申购最小起购金额=minimum_purchase 分红方式=distribution_method 是否支持定投=regular_purchases 单位净值=close
        单位净值同步日期=nav_date 申购费率=charged_purchase_fee 管理费率=management_fee 销售服务费率=service_fee
        托管费率=custody_fee 认购费率=offering_fee 赎回费率=redemption_fee 分红年度=dividend_years 除息日=ex_date
        权益登记日=record_date 派息日=payment_date 红利再投日=reinvestment_date
        每十份收益单位派息（元）=dividend_per_ten
        """
    ),
    Api("年度收益率", "total_return", "year"),
    Api("年度最大回撤", "max_drawdown", "year"),
    *_plain(
        """
        近期收益率=total_return 近期收益率同类排名=total_return_rank 近期年化收益率=annualised_return
        近期年化收益率同类排名=annualised_return_rank 近期超大盘收益率=market_excess_return 近期创新高次数=new_highs
        近期最大回撤=max_drawdown 近期最大回撤同类排名=max_drawdown_rank 近期波动率同类排名=volatility_rank
        近期最长解套天数=longest_recovery 近期跟踪误差=tracking_error 近期夏普率=sharpe 近期夏普比率同类排名=sharpe_rank
        近期卡玛比率同类排名=calmar_rank 近期信息比率同类排名=information_ratio_rank 近期指数增强=index_excess_return
        """,
        "yes",
    ),
    Api("近一年买入持有6个月历史盈利概率", "win_rate_6m", years=1),
    Api("近3年买入持有1年历史盈利概率", "win_rate_1y", years=3),
    Api("近5年买入持有1年历史盈利概率", "win_rate_1y", years=5),
    Api("规模", "fund_size", band="size_band"),
    Api("成立年限", "fund_age", only="look-up"),
    Api("成立年限", "launch_date", only="screen"),
    Api("基金份额类型", "share_class", only="look-up"),
    Api("基金份额类型(A、B、C)", "share_class", only="screen"),
    Api("基金经理类型", "manager_type", of_manager=True),
    Api("基金经理任职期限", "manager_tenure", of_manager=True),
    Api("基金经理从业年限", "manager_experience", of_manager=True, band="manager_experience_band"),
    Api("基金经理管理规模", "manager_assets", of_manager=True, band="manager_assets_band"),
    Api("基金经理年化回报率", "manager_return", of_manager=True, band="manager_return_band"),
]

APIS: dict[str, dict[str, Api]] = {
    tools[kind]: {f"查询{api.name}": api for api in apis if api.only in (None, use)}
    for kind, apis in zip(LOOK_UP, (_STOCKS, _FUNDS), strict=True)
    for use, tools in (("look-up", LOOK_UP), ("screen", SCREEN))
}
"""By tool and API name."""
