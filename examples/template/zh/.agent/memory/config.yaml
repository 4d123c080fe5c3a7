# 所有仓库通用的设置。各仓库可以另加别的。
feedback_days: 120
